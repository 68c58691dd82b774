#pragma once

#include "core/belief/class_set.h"
#include "core/study/fusion_spec.h"

namespace beliefscope {

/// The name of a model's catch-all class, which holds all that its other classes do not cover.
inline constexpr std::string_view kAnythingElse = "anything else";
/// The fine class that no model names.
inline constexpr std::string_view kSomethingElse = "something else";

struct ModelClasses {
    std::string model;
    std::vector<std::string> classes;
};

/// The common frame of several models: the fine classes, and the set of them that each model's class stands for.
struct Frame {
    std::vector<std::string> classes;
    /// The set of fine classes for each class of each model.
    std::vector<std::vector<ClassSet>> images;
    /// The set for each fine class and each class except a catch-all, by `keyOfName`.
    std::map<std::string, ClassSet> sets;
    std::vector<std::string> warnings;

    int classCount() const { return static_cast<int>(classes.size()); }
    /// Finds the set that a label names. For a path of folders, the innermost folder that names a class counts.
    std::optional<ClassSet> setNamed(const std::string& label) const;
};

/// Returns the same key for names that differ only in case, or in having _ for a space.
std::string keyOfName(std::string name);

/// Builds the common frame. A class that is not refined is a fine class itself, so equal names coincide. Throws
/// InputError for a class that is mapped nowhere, or a refinement that fits no class.
Frame buildFrame(const std::vector<ModelClasses>& models, const Refinements& refinements);

/// Replaces the refinement of one model's class. Refining a class to just its own name removes the refinement.
Refinements withRefinement(Refinements refinements, const Refinement& changed);
/// Returns the fine classes of one model's class, or its own name if it is not refined.
std::vector<std::string> refinementOf(const Refinements& refinements, const std::string& model,
                                      const std::string& className);

}  // namespace beliefscope
