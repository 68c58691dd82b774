#pragma once

#include "core/io/tables/table_layout.h"
#include "core/open/labelling.h"
#include "core/open/set_reader.h"

namespace beliefscope {

/// The first rows of the data's table or label file, and the role that each column was given.
struct TablePreview {
    std::vector<std::string> names;
    /// The value of TableOptions::classColumn that chooses each column.
    std::vector<std::string> choices;
    std::vector<std::vector<std::string>> rows;
    TableLayout layout;
    bool isLabelFile = false;
};

/// What can be told about a study without running it.
struct StudyPreview {
    /// Why the study would not open, if it would not. What was found before the problem is still filled in.
    std::string problem;
    std::optional<Question::Topic> question;

    std::optional<TablePreview> table;
    std::optional<TableKind> kind;
    std::size_t samples = 0;
    std::vector<std::string> outputChoices;
    /// The sets to offer in place of the data, if that is a root with splits.
    std::optional<SplitSets> splits;

    struct View {
        Image image;
        /// It is empty if the network has no classes yet.
        std::string topClass;
    };
    /// What the network sees of a few images, spread over the data.
    std::vector<View> views;
    std::string preprocessing;
    std::vector<std::string> classes;
    Labelling labelling;
    std::vector<std::string> warnings;
};

/// Previews a study. It throws only Cancelled, and reports other problems in the result.
StudyPreview previewStudy(const StudySpec& spec, const Job& job = {});

/// Returns what `fillIn` makes of an empty preview. Whatever it throws, except Cancelled, becomes the problem.
StudyPreview previewBy(const std::function<void(StudyPreview&)>& fillIn);

}  // namespace beliefscope
