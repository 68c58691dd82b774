#include <ATen/TensorOperators.h>
#include <ATen/ops/cross_entropy_loss.h>
#include <ATen/ops/one_hot.h>

#include "core/inference/torch/objective.h"

namespace beliefscope {
namespace {

constexpr double kAnnealingEpochs = 10;

at::Tensor meanOf(const at::Tensor& losses, const LossTensors& batch) {
    return (batch.weights.defined() ? losses * batch.weights : losses).mean();
}

/// A base rate may start at 0 for all classes but one.
at::Tensor dirichletOf(const LossTensors& batch) {
    return (batch.logits.relu() + batch.priorWeight * batch.baseRates).clamp_min(1e-8);
}

/// KL(Dir(α) ‖ Dir(β, …, β)), for each row.
at::Tensor divergenceFromFlat(const at::Tensor& alpha, double beta) {
    const auto classes = static_cast<double>(alpha.size(1));
    const at::Tensor strength = alpha.sum(1, true);
    const at::Tensor ofEach = (alpha - beta) * (alpha.digamma() - strength.digamma()) - alpha.lgamma();
    return strength.squeeze(1).lgamma() + ofEach.sum(1) + (classes * std::lgamma(beta) - std::lgamma(classes * beta));
}

at::Tensor evidenceLoss(const LossTensors& batch) {
    const at::Tensor truth = at::one_hot(batch.labels, batch.logits.size(1)).type_as(batch.logits);
    const at::Tensor alpha = dirichletOf(batch);
    const at::Tensor strength = alpha.sum(1, true);
    const at::Tensor p = alpha / strength;
    const double flat = batch.priorWeight / static_cast<double>(batch.logits.size(1));
    const at::Tensor misleading = divergenceFromFlat(batch.logits.relu() * (1 - truth) + flat, flat);
    const at::Tensor error = ((truth - p).square() + p * (1 - p) / (strength + 1)).sum(1);
    return meanOf(error + std::min(1.0, batch.epoch / kAnnealingEpochs) * misleading, batch);
}

/// With m({k}) = (exp(wₖ) − 1)/Z and m(Ω) = 1/Z, each term scaled by exp(−max w).
at::Tensor dsLoss(const LossTensors& batch) {
    constexpr double kPessimism = 0.9;
    const at::Tensor largest = batch.logits.amax(1, true).detach();
    const at::Tensor logSum =
        ((batch.logits - largest).exp().sum(1, true) - (batch.logits.size(1) - 1) * (-largest).exp()).log() + largest;
    const at::Tensor own = batch.logits.gather(1, batch.labels.unsqueeze(1));
    return meanOf((logSum - own - (-kPessimism * (-own).exp()).log1p()).squeeze(1), batch);
}

}  // namespace

at::Tensor centreLoss(const at::Tensor& features, const at::Tensor& labels, const at::Tensor& centres) {
    const at::Tensor distances = (features.unsqueeze(1) - centres.unsqueeze(0)).square().sum(2);
    const at::Tensor own = distances.gather(1, labels.unsqueeze(1)).squeeze(1);
    return (0.5 * own / (distances.sum(1) - own + 1)).mean();
}

at::Tensor expectedProbabilities(const LossTensors& batch) {
    const at::Tensor alpha = dirichletOf(batch);
    return alpha / alpha.sum(1, true);
}

at::Tensor lossOf(Loss loss, const LossTensors& batch) {
    if (givesEvidence(loss)) return evidenceLoss(batch);
    if (loss == Loss::Ds) return dsLoss(batch);
    const at::Tensor entropy =
        meanOf(at::cross_entropy_loss(batch.logits, batch.labels, {}, at::Reduction::None), batch);
    return loss == Loss::CrossEntropy ? entropy : entropy + centreLoss(batch.features, batch.labels, batch.centres);
}

}  // namespace beliefscope
