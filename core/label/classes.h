#pragma once

#include <string>
#include <vector>

#include "core/study/marks.h"

// The user's classes are kept as marks. The mark "class:NAME" has the new name of one of the study's own classes, and
// "new-class:NUMBER" has the name of a class that the user made. Classes with the same name are merged.
namespace beliefscope {

struct UserClasses {
    /// The study's own classes come first, and then the user's in the order that they were made.
    Words names;
    /// The index into `names` of each of the study's own classes.
    std::vector<int> ofOwn;
};

/// `own` is the classes that the study was opened with.
UserClasses classesOf(const Words& own, const Marks& marks);

bool isClassKey(const std::string& key);

/// Reads a label as the user typed it. A class is found without regard to case, and "crack or fray" is a set if both
/// are classes. Any other text is the name of a new class.
Words labelTyped(std::string_view text, const Words& classes);

// These return changes to the marks, as one edit.

/// Gives the samples with these keys a label, or takes it away if `names` is empty. A name that is no class makes one.
Marks labelling(const Words& own, const Marks& marks, const Words& keys, const Words& names);

/// Renames a class, in the labels too. If another class has the new name, the two are merged.
Marks renaming(const Words& own, const Marks& marks, const std::string& from, const std::string& to);

}  // namespace beliefscope
