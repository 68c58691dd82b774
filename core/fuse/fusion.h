#pragma once

#include "core/belief/beliefs.h"
#include "core/fuse/conjunction.h"
#include "core/fuse/model_masses.h"

namespace beliefscope {

/// The decision where the models contradict each other totally.
inline constexpr int kNoDecision = -1;

/// Saved probabilities of 0 are read as 1e-12, so an agreement this small is none.
inline constexpr double kLeastAgreement = 1e-10;

/// Sources' masses, combined for some samples.
struct Verdicts {
    /// On the frame. In total conflict, all mass is on ∅.
    Beliefs beliefs;
    std::vector<double> conflict;
    /// The fine class of largest pignistic probability.
    std::vector<int> decided;
};

/// For the first `count` rows of each source's masses. Agreement of no more than `leastAgreement` is total conflict.
Verdicts combineAll(const Conjunction& conjunction, int classCount, const std::vector<const Matrix<double>*>& masses,
                    std::size_t count, double leastAgreement, const Job& job = {});

/// Each class's mass goes to its image, and that of Ω to the whole frame.
std::vector<Portion> portionsOf(const std::vector<ClassSet>& images, int classCount);

/// Of the samples that have a truth: those whose decision lies within it.
Accuracy accuracyOf(const std::vector<int>& decided, const std::vector<ClassSet>& truths);

/// A panel's masses, moved to a common frame and combined by Dempster's rule (Tong, Xu and Denœux 2021).
struct Fusion {
    std::shared_ptr<const Panel> panel;
    FusionSettings settings;
    Frame frame;
    /// These two cover the reference set too.
    std::vector<ClassSet> truths;
    std::vector<ModelMasses> modelMasses;
    Verdicts verdicts;
    /// The data's samples, the most contested first.
    Rows byConflict;
    std::vector<std::string> warnings;

    std::size_t size() const { return panel->dataCount(); }
    Accuracy accuracy() const { return accuracyOf(verdicts.decided, truths); }
    double meanConflict() const;
    std::size_t totalConflicts() const;
    bool isWrong(std::size_t sample) const {
        return !truths[sample].empty() && !truths[sample].contains(verdicts.decided[sample]);
    }
    /// One row, on the member's own classes.
    Beliefs beliefsOf(std::size_t member, std::size_t sample) const;
    /// A set by the name of the class that it is, where there is one: "top" for the four kinds of top.
    std::string nameOf(const ClassSet& fine) const;
};

/// Throws InputError where the frame cannot be built, or the models contradict each other totally on every sample.
Fusion fuse(std::shared_ptr<const Panel> panel, const FusionSettings& settings, const Job& job = {});

/// Such as "prototypes fitted on the reference set".
std::string describeBasis(ModelMasses::Basis basis);

}  // namespace beliefscope
