#pragma once

#include "core/io/tables/table_layout.h"
#include "core/open/labelling.h"

namespace beliefscope {

/// The top of the data's table or label file, and what each column was taken for.
struct TablePreview {
    std::vector<std::string> names;
    /// What TableOptions::classColumn must be to choose each.
    std::vector<std::string> choices;
    std::vector<std::vector<std::string>> rows;
    TableLayout layout;
    bool isLabelFile = false;
};

/// What a study would be, as far as that can be told without running it.
struct StudyPreview {
    /// Why it would not open. What was found before that is still here.
    std::string problem;
    std::optional<Question::Topic> question;

    std::optional<TablePreview> table;
    std::optional<TableKind> kind;
    std::size_t samples = 0;
    std::vector<std::string> outputChoices;

    struct View {
        Image image;
        std::string topClass;
    };
    /// What the network sees of a few images, spread over the data.
    std::vector<View> views;
    std::string preprocessing;
    std::vector<std::string> classes;
    Labelling labelling;
    std::vector<std::string> warnings;
};

/// It throws only Cancelled.
StudyPreview previewStudy(const StudySpec& spec, const Job& job = {});

}  // namespace beliefscope
