#pragma once

#include "core/belief/beliefs.h"
#include "core/fuse/conjunction.h"
#include "core/fuse/model_masses.h"

namespace beliefscope {

/// The decision for a sample on which the models contradict each other totally.
inline constexpr int kNoDecision = -1;

/// Saved probabilities of 0 are read as 1e-12, so an agreement this small counts as none.
inline constexpr double kLeastAgreement = 1e-10;

/// The combined masses of some samples.
struct Verdicts {
    /// The masses on the frame. Under total conflict, all mass is on ∅.
    Beliefs beliefs;
    std::vector<double> conflict;
    /// The fine class of largest pignistic probability.
    std::vector<int> decided;
};

/// Combines the first `count` rows of each source's masses. An agreement of at most `leastAgreement` is total conflict.
Verdicts combineAll(const Conjunction& conjunction, int classCount, const std::vector<const Matrix<double>*>& masses,
                    std::size_t count, double leastAgreement, const Job& job = {});

/// Moves each class's mass to its set of fine classes, and the mass of Ω to the whole frame.
std::vector<Portion> portionsOf(const std::vector<ClassSet>& images, int classCount);

/// Returns the share of the labelled samples whose decision lies within their true set.
Accuracy accuracyOf(const std::vector<int>& decided, const std::vector<ClassSet>& truths);

/// A panel's masses, moved to a common frame and combined by Dempster's rule (Tong, Xu and Denœux 2021).
struct Fusion {
    std::shared_ptr<const Panel> panel;
    FusionSettings settings;
    Frame frame;
    /// These two have rows for the reference set too.
    std::vector<ClassSet> truths;
    std::vector<ModelMasses> modelMasses;
    Verdicts verdicts;
    /// The data's samples, with the highest conflict first.
    Rows byConflict;
    std::vector<std::string> warnings;

    std::size_t size() const { return panel->dataCount(); }
    Accuracy accuracy() const { return accuracyOf(verdicts.decided, truths); }
    double meanConflict() const;
    std::size_t totalConflicts() const { return std::ranges::count(verdicts.decided, kNoDecision); }
    bool isWrong(std::size_t sample) const {
        return !truths[sample].empty() && !truths[sample].contains(verdicts.decided[sample]);
    }
    /// Returns one sample's masses on the member's own classes.
    Beliefs beliefsOf(std::size_t member, std::size_t sample) const;
    /// Names a set of fine classes. If it equals a model's class it takes that name, such as "top" for the four kinds
    /// of top.
    std::string nameOf(const ClassSet& fine) const;
};

/// Fuses the panel. Throws InputError if the frame cannot be built, or if the models contradict each other totally on
/// every sample.
Fusion fuse(std::shared_ptr<const Panel> panel, const FusionSettings& settings, const Job& job = {});

/// Returns words such as "prototypes fitted on the reference set".
std::string describeBasis(ModelMasses::Basis basis);

}  // namespace beliefscope
