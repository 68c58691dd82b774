#include "core/io/arrays/saved_outputs.h"

#include <fmt/core.h>

#include <cmath>

#include "core/base/error.h"
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/io/arrays/npz.h"

namespace beliefscope {
namespace {

std::pair<std::size_t, std::size_t> sizeOfTable(const fs::path& file, const std::vector<std::size_t>& shape,
                                                const std::string& name) {
    const auto isOne = [](std::size_t extent) { return extent == 1; };
    if (shape.size() == 1 && shape[0] > 0 && name != "\"features\"") return {shape[0], 1};
    if (shape.size() < 2 || !std::all_of(shape.begin() + 2, shape.end(), isOne))
        throw InputError(file, name + " must have a row for each sample; its shape is " + textOfShape(shape));
    if (shape[0] == 0 || shape[1] == 0) throw InputError(file, name + " is empty: its shape is " + textOfShape(shape));
    return {shape[0], shape[1]};
}

void requireUsableScores(const fs::path& file, const Matrix<float>& scores) {
    if (scores.columns() == 0) throw InputError(file, "it has scores for 0 classes, and at least 2 are needed");
    const auto isWhole = [](float score) { return score == std::floor(score); };
    if (scores.columns() == 1 && std::ranges::all_of(scores.values(), isWhole))
        throw InputError(file, "it has whole numbers for 1 class, and at least 2 are needed; they look like labels");
    requireWithinLimits(file, scores.rows(), scores.columns());
}

/// A single column is the second of two classes: its probability if it stays within 0 and 1, and else its logit.
ScoreForm formOfScores(const Matrix<float>& scores) {
    if (scores.columns() > 1) return recogniseForm(scores);
    const bool isOutside = std::ranges::any_of(scores.values(), [](float score) { return score < 0 || score > 1; });
    return isOutside ? ScoreForm::Logits : ScoreForm::Probabilities;
}

class Reader {
public:
    Reader(const fs::path& file, const Job& job) : file_(file), archive_(file), job_(job) {}

    SavedOutputs read(LabelUse wanted) const {
        SavedOutputs saved{.outputs = readOutputs()};
        const std::size_t samples = saved.outputs.size();
        if (const auto paths = list("paths", samples, "samples")) saved.paths = texts(*paths, "paths");
        if (wanted == LabelUse::Ignore) return saved;
        const int classCount = classCountOf(saved.outputs);
        if (const auto labels = list("labels", samples, "samples")) {
            if (labels->isText()) {
                saved.labelNames = texts(*labels, "labels");
            } else {
                saved.labels = checkedLabels(file_, labels->numbers<double>(), classCount);
            }
        }
        if (const auto names = list("classes", classCount, "classes")) saved.classes = texts(*names, "classes");
        return saved;
    }

private:
    template <class... Values>
    [[noreturn]] void fail(fmt::format_string<Values...> cause, Values&&... values) const {
        throw InputError(file_, fmt::format(cause, std::forward<Values>(values)...));
    }

    /// With features alone, only the names of the classes can say how many there are.
    int classCountOf(const Outputs& outputs) const {
        if (outputs.classCount() > 0) return outputs.classCount();
        const auto shape = archive_.shapeOf("classes");
        return static_cast<int>(shape && !shape->empty() ? std::min(shape->front(), kMostClasses) : kMostClasses);
    }

    std::optional<Matrix<float>> table(const std::string& name) const {
        const auto shape = archive_.shapeOf(name);
        if (!shape) return std::nullopt;
        const auto [rows, columns] = sizeOfTable(file_, *shape, '"' + name + '"');
        requireWithinLimits(file_, rows, name == "features" ? 1 : columns);
        return Matrix<float>(rows, columns, archive_.readFloats(name, job_));
    }

    std::optional<NpyArray> list(const std::string& name, std::size_t expected, const char* what) const {
        const auto shape = archive_.shapeOf(name);
        if (shape && shape != std::vector{expected} && shape != std::vector<std::size_t>{expected, 1})
            fail("\"{}\" has the shape {}, and there are {} {}", name, textOfShape(*shape), expected, what);
        return archive_.read(name);
    }

    std::vector<std::string> texts(const NpyArray& array, const char* name) const try {
        return array.texts();
    } catch (const InputError& error) {
        fail("\"{}\" cannot be read: {}", name, error.what());
    }

    Outputs readOutputs() const {
        auto scores = table("logits");
        const bool areLogits = scores.has_value();
        if (!areLogits) scores = table("probabilities");
        if (!scores) {
            if (auto features = table("features")) return {Matrix<float>(features->rows(), 0), std::move(*features)};
            const auto names = archive_.names();
            fail(R"(it has neither "logits" nor "probabilities", and no "features"; it holds {})",
                 names.empty() ? "no arrays" : listInWords(names, "and"));
        }
        requireUsableScores(file_, *scores);
        const ScoreForm form = areLogits ? recogniseForm(*scores) : formOfScores(*scores);
        if (!areLogits && form == ScoreForm::Logits) fail("the rows of \"probabilities\" do not sum to 1");

        Matrix<float> features = table("features").value_or(Matrix<float>(scores->rows(), 0));
        if (features.rows() != scores->rows())
            fail("\"features\" has {} rows, and there are {} samples", features.rows(), scores->rows());
        return outputsFromScores(std::move(*scores), form, std::move(features));
    }

    fs::path file_;
    NpzReader archive_;
    const Job& job_;
};

}  // namespace

std::vector<int> checkedLabels(const fs::path& file, const std::vector<double>& values, int classCount) {
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i] >= kOutOfDomain && values[i] < classCount && values[i] == std::floor(values[i])) continue;
        throw InputError(file, fmt::format("row {} has the label {}, and the {} classes are numbered 0 to {}", i,
                                           values[i], classCount, classCount - 1));
    }
    return {values.begin(), values.end()};
}

Outputs outputsInFile(const fs::path& file, Matrix<float> scores) {
    requireUsableScores(file, scores);
    const ScoreForm form = formOfScores(scores);
    Matrix<float> noFeatures(scores.rows(), 0);
    return outputsFromScores(std::move(scores), form, std::move(noFeatures));
}

Matrix<float> readNpyTable(const fs::path& file, const Job& job) {
    const auto [rows, columns] = sizeOfNpyTable(file);
    return {rows, columns, readNpyFloats(file, job)};
}

std::pair<std::size_t, std::size_t> sizeOfNpyTable(const fs::path& file) {
    return sizeOfTable(file, shapeOfNpy(file), "the array");
}

SavedOutputs readSavedOutputs(const fs::path& file, LabelUse labels, const Job& job) {
    return Reader(file, job).read(labels);
}

void writeSavedOutputs(const fs::path& file, const SavedOutputs& saved, std::map<std::string, NpyArray> others) {
    std::map<std::string, NpyArray> arrays;
    if (saved.outputs.classCount() > 0) arrays.emplace("logits", NpyArray::of(saved.outputs.logits));
    if (saved.outputs.hasFeatures()) arrays.emplace("features", NpyArray::of(saved.outputs.features));
    if (!saved.labels.empty()) arrays.emplace("labels", NpyArray::of(saved.labels));
    if (!saved.classes.empty()) arrays.emplace("classes", NpyArray::of(saved.classes));
    if (!saved.paths.empty()) arrays.emplace("paths", NpyArray::of(saved.paths));
    arrays.merge(others);
    writeNpz(file, arrays);
}

}  // namespace beliefscope
