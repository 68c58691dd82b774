#include "core/inference/output_choice.h"

#include <cmath>
#include <set>

#include "core/base/text.h"

namespace beliefscope {
namespace {

/// Keeps the candidates that pass `test`, unless none does.
template <class Test>
void prefer(std::vector<ModelOutput>& candidates, Test test) {
    if (std::any_of(candidates.begin(), candidates.end(), test)) std::erase_if(candidates, std::not_fn(test));
}

/// One of each group that shares its raw scores.
std::vector<ModelOutput> likelyLogits(std::vector<ModelOutput> candidates, const std::vector<TrialResult>& results,
                                      std::size_t expectedClasses) {
    if (candidates.empty()) throw NoScores();
    const auto widthOf = [&](std::size_t index) { return results[index].values.columns(); };
    prefer(candidates, [](const ModelOutput& output) { return output.key == "logits"; });
    prefer(candidates, [&](const ModelOutput& output) { return widthOf(output.index) == expectedClasses; });
    prefer(candidates, [](const ModelOutput& output) { return !output.feedsLayer; });
    prefer(candidates, [](const ModelOutput& output) { return !output.isDerived; });
    // Another output as wide as the input of this one's layer is those features, normalised perhaps.
    prefer(candidates, [&, others = candidates](const ModelOutput& output) {
        return output.tap && std::ranges::any_of(others, [&](const ModelOutput& other) {
                   return other.raw != output.raw && widthOf(other.index) == widthOf(output.tap->input);
               });
    });
    std::set<std::size_t> seen;
    std::erase_if(candidates, [&](const ModelOutput& output) { return !seen.insert(output.raw).second; });
    return candidates;
}

std::optional<LinearLayer> checkedLayer(LinearLayer layer, const Matrix<float>& features, const Matrix<float>& logits) {
    const std::size_t classes = logits.columns();
    if (classes < 2 || layer.weights.rows() != classes || layer.weights.columns() != features.columns())
        return std::nullopt;
    if (layer.bias.empty()) {
        layer.bias.resize(classes);
        std::ranges::transform(logits.row(0), layer.map(features).row(0), layer.bias.begin(), std::minus());
    }
    const auto isClose = [](float made, float given) {
        return std::abs(made - given) <= 1e-2F * (1 + std::abs(given));
    };
    if (layer.bias.size() != classes || !std::ranges::equal(layer.map(features).values(), logits.values(), isClose))
        return std::nullopt;
    return layer;
}

}  // namespace

bool isTableShape(std::span<const std::int64_t> shape, std::int64_t samples) {
    const auto rest = shape.subspan(std::min<std::size_t>(2, shape.size()));
    return !shape.empty() && shape.front() == samples && std::ranges::count(shape, 0) == 0 &&
           std::ranges::count(rest, 1) == std::ssize(rest);
}

ModelOutput OutputChoice::chooseLogits(const std::vector<ModelOutput>& tables, const std::vector<TrialResult>& results,
                                       const ClassifierOptions& options) {
    const std::vector<ModelOutput> candidates = likelyLogits(tables, results, options.expectedClasses);
    if (candidates.size() == 1) return candidates.front();
    for (const ModelOutput& output : candidates) {
        std::string words = std::to_string(choices_.size() + 1).append(" (");
        if (!output.key.empty()) words.append("named \"").append(output.key).append("\", ");
        choices_.push_back(words.append(std::to_string(results[output.index].values.columns())).append(" classes)"));
    }
    if (options.output >= 1 && options.output <= std::ssize(candidates)) return candidates[options.output - 1];
    throw AmbiguousOutputs("several of its outputs could be the logits: " + listInWords(choices_, "or"), choices_);
}

OutputChoice::OutputChoice(std::vector<ModelOutput> outputs, const std::vector<TrialResult>& results,
                           const ClassifierOptions& options) {
    const auto widthOf = [&](std::size_t index) { return results[index].values.columns(); };
    std::erase_if(outputs, [&](const ModelOutput& output) { return widthOf(output.index) == 0; });
    for (ModelOutput& output : outputs) {
        const bool isRawAlike = widthOf(output.raw) == widthOf(output.index);
        if (!isRawAlike) output.raw = output.index;
        if (!isRawAlike || (output.tap && widthOf(output.tap->input) == 0)) output.tap.reset();
    }
    const ModelOutput chosen = chooseLogits(outputs, results, options);
    // Read before any softmax, the logits keep the offset that PCMO and energy need.
    logits_ = chosen.raw;
    form_ = chosen.tap ? ScoreForm::Logits : recogniseForm(results[logits_].values);

    std::erase_if(outputs, [&](const ModelOutput& output) { return output.raw == chosen.raw || output.isDerived; });
    // A rival head is no features.
    const auto isRival = [&](const ModelOutput& output) {
        return !choices_.empty() || (output.tap && !output.feedsLayer && widthOf(output.index) == widthOf(logits_));
    };
    if (outputs.size() == 1 && !isRival(outputs.front()) && !results[outputs.front().index].isList) {
        features_ = outputs.front().index;
    } else if (chosen.tap) {
        features_ = chosen.tap->input;
    }
    isBackbone_ = options.use != ModelUse::Classifier;
    if (options.use == ModelUse::Features || (isBackbone_ && !features_)) features_ = chosen.index;
    if (chosen.tap && features_ && !isBackbone_)
        lastLayer_ = checkedLayer(chosen.tap->layer, results[*features_].values, results[logits_].values);
    example_ = read([&](std::size_t index) { return results[index].values; });
}

Outputs OutputChoice::read(const std::function<Matrix<float>(std::size_t)>& tableAt) const {
    Matrix<float> scores = tableAt(logits_);
    Matrix<float> features = features_ ? tableAt(*features_) : Matrix<float>(scores.rows(), 0);
    if (isBackbone_) return {Matrix<float>(scores.rows(), 0), std::move(features)};
    return outputsFromScores(std::move(scores), form_, std::move(features));
}

void OutputChoice::describeIn(Classifier& classifier) const {
    classifier.example = example_;
    classifier.lastLayer = lastLayer_;
    classifier.outputChoices = choices_;
}

}  // namespace beliefscope
