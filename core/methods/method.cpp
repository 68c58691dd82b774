#include "core/methods/method.h"

#include "core/base/parallel.h"
#include "core/base/statistics.h"

namespace beliefscope {

std::vector<int> FitInput::classesOf(std::span<const std::size_t> some) const {
    return collect<int>(
        some, [&](const std::size_t row) { return labels[row] >= 0 ? labels[row] : argmax(outputs.logits.row(row)); });
}

Assessment blankAssessment(const FittedMethod& method, const SharedOutputs& outputs, std::size_t samples) {
    const Assessment example = method.assess(outputs.select(Rows{0}));
    return {example.beliefs.blank(samples), std::vector<double>(example.novelty.empty() ? 0 : samples),
            std::vector<Accord>(example.accord.empty() ? 0 : samples)};
}

namespace {

void assessPieces(Assessment& result, const FittedMethod& method, const Rows& rows, const Job& job,
                  const std::string& stage,
                  const std::function<Assessment(std::span<const std::size_t>)>& assessPiece) {
    // A large piece makes a faster product, but a stop is only noticed between pieces.
    const double affordable = 4e9 / (method.cost() + 1);
    const std::size_t pieceSize = affordable >= 192 ? 192 : affordable >= 48 ? 48 : 16;
    parallelFor(rows.size(), pieceSize, job, stage, [&](std::size_t begin, std::size_t end) {
        const auto piece = std::span(rows).subspan(begin, end - begin);
        const Assessment part = assessPiece(piece);
        for (std::size_t i = 0; i < piece.size(); ++i) {
            result.beliefs.copySample(piece[i], part.beliefs, i);
            if (!part.novelty.empty() && !result.novelty.empty()) result.novelty[piece[i]] = part.novelty[i];
            if (!part.accord.empty()) result.accord[piece[i]] = part.accord[i];
        }
    });
}

}  // namespace

void assessInto(Assessment& result, const FittedMethod& method, const SharedOutputs& outputs, const Rows& rows,
                const Job& job, const std::string& stage) {
    assessPieces(result, method, rows, job, stage, [&](auto piece) { return method.assessOwn(outputs, piece); });
}

Assessment assessAll(const FittedMethod& method, const SharedOutputs& outputs, const Job& job) {
    Assessment result = blankAssessment(method, outputs, outputs.size());
    assessPieces(result, method, rowRange(0, outputs.size()), job, {},
                 [&](auto piece) { return method.assess(outputs.select(piece)); });
    return result;
}

Passes passesFor(const Method& method, const ParameterValues& parameters, std::uint64_t seed) {
    Passes passes = method.passes ? method.passes(parameters) : Passes();
    if (passes.kind == Passes::Kind::Dropout) passes.seed = seed;
    return passes;
}

}  // namespace beliefscope
