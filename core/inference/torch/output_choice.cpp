#include "core/inference/torch/output_choice.h"

#include <ATen/ops/allclose.h>
#include <ATen/ops/cat.h>
#include <ATen/ops/linear.h>
#include <ATen/ops/zeros.h>

#include <set>

#include "core/base/text.h"

namespace beliefscope {
namespace {

/// One row a sample: N, N×K, or N×K×1×1.
bool isTable(const at::Tensor& tensor, std::int64_t samples) {
    if (!tensor.is_floating_point() || tensor.dim() == 0 || tensor.size(0) != samples) return false;
    return tensor.numel() > 0 && (tensor.dim() == 1 || tensor.numel() == samples * tensor.size(1));
}

at::Tensor asTable(const at::Tensor& tensor, std::int64_t rows) {
    return tensor.reshape({rows, -1}).to(at::kCPU, at::kFloat).contiguous();
}

Matrix<float> toMatrix(const at::Tensor& tensor, std::int64_t rows) {
    const at::Tensor table = asTable(tensor, rows);
    const auto* values = table.const_data_ptr<float>();
    return {static_cast<std::size_t>(rows), static_cast<std::size_t>(table.size(1)), {values, values + table.numel()}};
}

/// Keeps the candidates that pass `test`, unless none does.
template <class Test>
void prefer(std::vector<ModelOutput>& candidates, Test test) {
    if (std::any_of(candidates.begin(), candidates.end(), test)) std::erase_if(candidates, std::not_fn(test));
}

/// One of each group that shares its raw scores.
std::vector<ModelOutput> likelyLogits(std::vector<ModelOutput> candidates, const std::vector<at::Tensor>& results,
                                      std::int64_t samples, int expectedClasses) {
    if (candidates.empty()) throw std::runtime_error("it does not give one row of class scores for each sample");
    const auto widthOf = [&](std::size_t index) { return results[index].numel() / samples; };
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

std::optional<LinearLayer> checkedLayer(const Tap& tap, const at::Tensor& features, const at::Tensor& logits) {
    if (!tap.weights.defined() || logits.size(1) < 2) return std::nullopt;
    if (tap.weights.sizes() != at::IntArrayRef({logits.size(1), features.size(1)})) return std::nullopt;
    const at::Tensor weights = asTable(tap.weights, logits.size(1));
    const at::Tensor bias = tap.bias.defined() ? asTable(tap.bias, 1).flatten() : at::zeros({logits.size(1)});
    if (bias.numel() != logits.size(1) || !at::allclose(at::linear(features, weights, bias), logits, 1e-2, 1e-2))
        return std::nullopt;
    return LinearLayer{toMatrix(weights, weights.size(0)), toMatrix(bias, 1).values()};
}

}  // namespace

ModelOutput OutputChoice::chooseLogits(const std::vector<ModelOutput>& tables, const std::vector<at::Tensor>& results,
                                       std::int64_t samples, const ClassifierOptions& options) {
    const std::vector<ModelOutput> candidates = likelyLogits(tables, results, samples, options.expectedClasses);
    if (candidates.size() == 1) return candidates.front();
    for (const ModelOutput& output : candidates) {
        std::string words = std::to_string(choices_.size() + 1).append(" (");
        if (!output.key.empty()) words.append(output.key).append(", ");
        choices_.push_back(words.append(std::to_string(results[output.index].numel() / samples)).append(" classes)"));
    }
    if (options.output >= 1 && options.output <= std::ssize(candidates)) return candidates[options.output - 1];
    throw AmbiguousOutputs("several of its outputs could be the logits: " + listInWords(choices_, "or"), choices_);
}

OutputChoice::OutputChoice(const std::vector<ModelOutput>& outputs, const std::vector<at::Tensor>& results,
                           std::int64_t samples, const ClassifierOptions& options) {
    std::vector<ModelOutput> tables = outputs;
    std::erase_if(tables, [&](const ModelOutput& output) { return !isTable(results[output.index], samples); });
    for (ModelOutput& output : tables) {
        const bool isRawAlike =
            isTable(results[output.raw], samples) && results[output.raw].numel() == results[output.index].numel();
        if (!isRawAlike) output.raw = output.index;
        if (!isRawAlike || (output.tap && !isTable(results[output.tap->input], samples))) output.tap.reset();
    }
    const ModelOutput chosen = chooseLogits(tables, results, samples, options);
    // Read before any softmax, the logits keep the offset that PCMO and energy need.
    logits_ = chosen.raw;
    form_ = chosen.tap ? ScoreForm::Logits : recogniseForm(toMatrix(results[logits_], samples));

    std::erase_if(tables, [&](const ModelOutput& output) { return output.raw == chosen.raw || output.isDerived; });
    // A rival head is no features.
    if (choices_.empty() && tables.size() == 1 && results[tables.front().index].dim() > 1) {
        features_ = tables.front().index;
    } else if (chosen.tap) {
        features_ = chosen.tap->input;
    }
    if (chosen.tap && features_)
        lastLayer_ =
            checkedLayer(*chosen.tap, asTable(results[*features_], samples), asTable(results[logits_], samples));
}

at::Tensor OutputChoice::logitsIn(const std::vector<at::Tensor>& results, std::int64_t samples) const {
    at::Tensor scores = results[logits_].reshape({samples, -1}).to(at::kFloat);
    const bool areProbabilities = form_ == ScoreForm::Probabilities;
    if (scores.size(1) == 1) scores = at::cat({areProbabilities ? scores.neg().add(1) : scores.mul(0), scores}, 1);
    return areProbabilities ? scores.clamp_min(1e-12).log() : scores;
}

Outputs OutputChoice::read(const std::vector<at::Tensor>& results, std::int64_t samples) const {
    if (!isTable(results[logits_], samples)) throw std::runtime_error("it gave another number of rows than samples");
    return outputsFromScores(toMatrix(results[logits_], samples), form_,
                             features_ ? toMatrix(results[*features_], samples) : Matrix<float>(samples, 0));
}

}  // namespace beliefscope
