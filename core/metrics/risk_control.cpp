#include "core/metrics/risk_control.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>

namespace beliefscope {
namespace {

/// Returns the binomial probability of at most `events`. Each term is computed as a logarithm, to avoid overflow.
double binomialUpTo(std::size_t events, std::size_t trials, double rate) {
    if (events >= trials) return 1;
    double logTerm = static_cast<double>(trials) * std::log1p(-rate);
    double sum = std::exp(logTerm);
    for (std::size_t k = 1; k <= events; ++k) {
        logTerm += std::log(static_cast<double>(trials - k + 1) / static_cast<double>(k) * rate / (1 - rate));
        sum += std::exp(logTerm);
    }
    return sum;
}

bool vouches(std::size_t errors, std::size_t accepted, double rate) {
    return binomialUpTo(errors, accepted, rate) <= 1 - kConfidence;
}

/// Returns the number of accepted samples at which testing starts. It is large enough that one or two early errors do
/// not end the sequence at once.
std::size_t firstTest(std::size_t samples, double rate) {
    return std::max(samplesToGuarantee(rate),
                    std::min(samples / 2, std::max(samplesToGuarantee(rate, 2), samples / 10)));
}

/// Returns a candidate threshold for each distinct uncertainty, since tied samples are accepted together.
std::vector<RiskThreshold> candidatesOf(std::vector<JudgedAnswer> answers, double rate) {
    std::ranges::sort(answers, {}, &JudgedAnswer::uncertainty);
    std::vector<RiskThreshold> candidates;
    std::size_t errors = 0;
    for (std::size_t i = 0; i < answers.size(); ++i) {
        errors += answers[i].isWrong ? 1 : 0;
        if (i + 1 == answers.size() || answers[i + 1].uncertainty != answers[i].uncertainty)
            candidates.push_back({rate, answers[i].uncertainty, false, answers.size(), i + 1, errors});
    }
    return candidates;
}

}  // namespace

double upperBound(std::size_t events, std::size_t trials, double confidence) {
    if (events >= trials) return 1;
    double low = 0;
    double high = 1;
    for (int step = 0; step < 40; ++step) {
        const double rate = (low + high) / 2;
        (binomialUpTo(events, trials, rate) > 1 - confidence ? low : high) = rate;
    }
    return high;
}

Interval rateInterval(std::size_t events, std::size_t trials) {
    constexpr double kEachSide = (1 + kConfidence) / 2;
    return {lowerBound(events, trials, kEachSide), upperBound(events, trials, kEachSide)};
}

std::size_t samplesToGuarantee(double rate, std::size_t errors) {
    std::size_t samples = errors + 1;
    while (!vouches(errors, samples, rate)) ++samples;
    return samples;
}

RiskThreshold chooseThreshold(std::vector<JudgedAnswer> answers, double rate) {
    RiskThreshold chosen{.rate = rate, .samples = answers.size()};
    const std::vector<RiskThreshold> candidates = candidatesOf(std::move(answers), rate);
    const std::size_t first = firstTest(chosen.samples, rate);
    for (const RiskThreshold& candidate : candidates) {
        if (candidate.accepted < first) continue;
        const bool isPlainlyBetter = chosen.isGuaranteed && candidate.errors == chosen.errors;
        if (!isPlainlyBetter && !vouches(candidate.errors, candidate.accepted, rate)) break;
        chosen = candidate;
        chosen.isGuaranteed = true;
    }
    if (chosen.isGuaranteed) return chosen;
    for (const RiskThreshold& candidate : candidates) {
        if (static_cast<double>(candidate.errors) <= rate * static_cast<double>(candidate.accepted)) chosen = candidate;
    }
    return chosen;
}

EscapeThreshold escapeThreshold(std::vector<double> scores, double rate) {
    std::ranges::sort(scores, std::greater());
    std::size_t allowed = 0;
    for (std::size_t tooMany = scores.size(); tooMany - allowed > 1;) {
        const std::size_t middle = std::midpoint(allowed, tooMany);
        (vouches(middle, scores.size(), rate) ? allowed : tooMany) = middle;
    }
    return {scores[allowed], vouches(allowed, scores.size(), rate)};
}

}  // namespace beliefscope
