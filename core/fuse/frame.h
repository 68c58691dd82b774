#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

#include "core/belief/class_set.h"
#include "core/study/fusion_spec.h"

namespace beliefscope {

/// The class of a model for all that its other classes do not cover.
inline constexpr std::string_view kAnythingElse = "anything else";
/// The fine class that no model names.
inline constexpr std::string_view kSomethingElse = "something else";

struct ModelClasses {
    std::string model;
    std::vector<std::string> classes;
};

/// The fine classes that several models have in common, and what each of their own classes is among them.
struct Frame {
    std::vector<std::string> classes;
    /// By model, and by its class.
    std::vector<std::vector<ClassSet>> images;
    /// By folded name: the fine classes, and every class but a catch-all.
    std::map<std::string, ClassSet> sets;
    std::vector<std::string> warnings;

    int classCount() const { return static_cast<int>(classes.size()); }
    /// A label may also be a path of folders, of which the innermost that names a class counts.
    std::optional<ClassSet> setNamed(const std::string& label) const;
};

/// Names that differ only in case, or in _ for a space, have one key.
std::string keyOfName(std::string name);

/// A class that is not refined is a fine class itself, so equal names meet. Throws InputError for a class that is
/// mapped nowhere, or a refinement that fits no class.
Frame buildFrame(const std::vector<ModelClasses>& models, const Refinements& refinements);

/// Replaces what is said of one model's class. With the class's own name alone, it is no longer refined.
Refinements withRefinement(Refinements refinements, const Refinement& changed);
/// Its own name where it is not refined.
std::vector<std::string> refinementOf(const Refinements& refinements, const std::string& model,
                                      const std::string& className);

}  // namespace beliefscope
