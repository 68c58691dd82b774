// PCBS, partial classification by bell-shaped functions (Xie 2022, section 6.2), exactly as published. A class's
// possibility is the mean of K bells, one for each logit, fitted to that class's reference samples.
//
// On deep networks a wrong class shares most of its bells with the right one, so Ω usually wins.

#include <fmt/format.h>

#include "core/base/eigen.h"
#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/methods/method.h"

namespace beliefscope {
namespace {

/// Its exponential, and that of its negative, are still normal floats.
constexpr float kLargestExponent = 80;

Parameter quantileParameter() {
    return {.name = "q",
            .title = "Tail share q",
            .help =
                "Each bell is at half height at the q and 1 − q quantiles of its logit. A larger q makes "
                "narrower bells, and more samples unknown.",
            .initial = 0.05,
            .minimum = 0,
            .maximum = 0.49};
}

enum class Shape { Bell, Gaussian, Trapezoid, Triangle };

Parameter shapeParameter() {
    return {.name = "shape",
            .title = "Shape",
            .help =
                "The curve that is fitted to each logit. The bell is as published. The Gaussian is at half height "
                "at the two quantiles too. The trapezoid is 1 between them, the triangle at their middle, and "
                "both fall to 0 at the least and the greatest reference value.",
            .choices = {"bell", "gaussian", "trapezoid", "triangle"}};
}

/// 1/(1 + |(o − c)/a|^(2b)), with a = (H − L)/2, b = (H − L)/(max − H) and c = (H + L)/2 for the
/// quantiles L and H of a logit.
struct Bell {
    Bell(std::span<const double> sorted, double q)
        : least(sorted.front()),
          low(quantileOfSorted(sorted, q)),
          high(quantileOfSorted(sorted, 1 - q)),
          most(sorted.back()) {
        if (high > low && most > high) power = 2 * (high - low) / (most - high);
    }

    /// For the other shapes (eq. 2.32 to 2.34), and the bell's limiting cases.
    double plainHeight(Shape shape, double logit) const {
        const double middle = (low + high) / 2;
        if (shape == Shape::Trapezoid) return onSlopes(low, high, logit);
        if (shape == Shape::Triangle) return onSlopes(middle, middle, logit);
        if (shape == Shape::Gaussian && high > low) return std::exp2(-std::pow((logit - middle) / (high - middle), 2));
        return logit >= low && logit <= high ? 1 : 0;
    }

    double onSlopes(double left, double right, double logit) const {
        if (logit < left) return logit > least ? (logit - least) / (left - least) : 0;
        if (logit > right) return logit < most ? (most - logit) / (most - right) : 0;
        return 1;
    }

    double least;
    double low;
    double high;
    double most;
    double power = 0;  ///< 0 stands for the limiting cases, max = H and H = L: a box from L to H
};

std::vector<Bell> fitBells(const Matrix<float>& logits, const Rows& members, double q) {
    std::vector<Bell> bells;
    std::vector<double> column(members.size());
    for (std::size_t j = 0; j < logits.columns(); ++j) {
        for (std::size_t i = 0; i < members.size(); ++i) column[i] = logits(members[i], j);
        std::sort(column.begin(), column.end());
        bells.emplace_back(column, q);
    }
    return bells;
}

/// The bells of one class at many samples' logits, a row for each bell. The powers are nearly all of PCBS's work, so
/// they are taken as exp(2b·log|z|) over whole SIMD registers, padded so that a sample's result does not depend on its
/// place.
Matrix<double> heightsOf(const std::vector<Bell>& bells, Shape shape, const Matrix<float>& logits) {
    constexpr std::size_t kRegister = 16;
    const std::size_t padded = (logits.rows() + kRegister - 1) / kRegister * kRegister;
    Eigen::ArrayXf powers = Eigen::ArrayXf::Ones(static_cast<Eigen::Index>(padded));
    const std::span<float> terms(powers.data(), logits.rows());
    Matrix<double> heights(bells.size(), logits.rows());
    for (std::size_t j = 0; j < bells.size(); ++j) {
        const auto [least, low, high, most, power] = bells[j];
        const std::span<double> row = heights.row(j);
        if (power == 0 || shape != Shape::Bell) {
            for (std::size_t i = 0; i < row.size(); ++i) row[i] = bells[j].plainHeight(shape, logits(i, j));
            continue;
        }
        const double perWidth = 1 / (high - low);
        for (std::size_t i = 0; i < row.size(); ++i)
            terms[i] = static_cast<float>((2.0 * logits(i, j) - high - low) * perWidth);
        const auto factor = static_cast<float>(std::clamp(power, 1e-30, 1e30));  // 0 · ∞ would be NaN
        powers = (factor * powers.abs().log()).max(-kLargestExponent).min(kLargestExponent).exp();
        for (std::size_t i = 0; i < row.size(); ++i) row[i] = 1 / (1.0 + terms[i]);
    }
    return heights;
}

class Pcbs : public FittedMethod {
public:
    explicit Pcbs(const FitInput& input)
        : shape_(static_cast<Shape>(valueOf(shapeParameter(), input.parameters))), bells_(input.outputs.classCount()) {
        std::vector<Rows> members(bells_.size());
        for (const std::size_t row : input.rows) {
            if (input.labels[row] >= 0) members[input.labels[row]].push_back(row);
        }
        const double q = valueOf(quantileParameter(), input.parameters);
        parallelFor(bells_.size(), 1, input.job, [&](std::size_t k, std::size_t /*end*/) {
            if (members[k].size() >= 2) bells_[k] = fitBells(input.outputs.logits, members[k], q);
        });
        warnAboutUnfitted(input.classNames);
    }

    Assessment assess(const Outputs& outputs) const override {
        Assessment result{Beliefs::nested(outputs.size(), outputs.classCount()), std::vector<double>(outputs.size())};
        const Matrix<double> possibilities = possibilitiesOf(outputs.logits);
        std::vector<double> falling(bells_.size());
        for (std::size_t i = 0; i < outputs.size(); ++i) {
            const auto order = result.beliefs.editOrder(i);
            rankDownwards(possibilities.row(i), order);
            for (std::size_t rank = 0; rank < order.size(); ++rank) falling[rank] = possibilities(i, order[rank]);
            result.beliefs.setFromPossibilities(i, falling);
            result.novelty[i] = 1 - falling.front();
        }
        return result;
    }

    Matrix<float> memberships(std::span<const float> logits) const override {
        const Matrix<float> sample(1, logits.size(), {logits.begin(), logits.end()});
        Matrix<float> table(bells_.size(), logits.size());
        for (std::size_t k = 0; k < bells_.size(); ++k)
            std::ranges::copy(heightsOf(bells_[k], shape_, sample).values(), table.row(k).begin());
        return table;
    }

    std::vector<WorkedStep> working(const Outputs& sample, const std::vector<std::string>& classNames) const override {
        const Matrix<float> heights = memberships(sample.logits.row(0));
        const Matrix<double> possibilities = possibilitiesOf(sample.logits);
        WorkedStep step{"A class is as possible as its bells are high", "π = mean of the class's bells at the logits"};
        for (std::size_t k = 0; k < bells_.size(); ++k) {
            step.lines.push_back(fmt::format("{}: ({:.2f})/{} = {:.2f}", classNames[k],
                                             fmt::join(heights.row(k), " + "), bells_.size(), possibilities(0, k)));
        }
        return {step};
    }

    double cost() const override { return 20 * std::pow(bells_.size(), 2); }

private:
    Matrix<double> possibilitiesOf(const Matrix<float>& logits) const {
        Matrix<double> possibilities(logits.rows(), bells_.size());
        for (std::size_t k = 0; k < bells_.size(); ++k) {
            if (bells_[k].empty()) continue;
            const Matrix<double> heights = heightsOf(bells_[k], shape_, logits);
            asEigen(possibilities).col(static_cast<Eigen::Index>(k)) = asEigen(heights).colwise().mean().transpose();
        }
        return possibilities;
    }

    void warnAboutUnfitted(const std::vector<std::string>& classNames) {
        std::vector<std::string> unfitted;
        for (std::size_t k = 0; k < bells_.size(); ++k) {
            if (bells_[k].empty()) unfitted.push_back(classNames[k]);
        }
        if (unfitted.empty()) return;
        warnings.push_back(fmt::format("PCBS has fewer than two reference samples of {}, so their possibility is 0.",
                                       listInWords(unfitted, "and")));
    }

    Shape shape_;
    std::vector<std::vector<Bell>> bells_;  ///< by class, then by logit
};

}  // namespace

Method pcbsMethod() {
    return {.name = "pcbs",
            .title = "PCBS (bell shapes)",
            .description =
                "Partial classification by bell-shaped functions: a class is possible as far as each "
                "logit lies where that class's reference samples have it. It draws closed regions around "
                "the classes of a small network. On deep networks it mostly says \"anything\".",
            .formula = "πᵢ = mean over the logits j of 1/(1 + |(oⱼ − cᵢⱼ)/aᵢⱼ|^(2bᵢⱼ))",
            .needs = {.reference = true, .labels = true},
            .parameters = {quantileParameter(), shapeParameter()},
            .fit = [](const FitInput& input) { return std::make_unique<Pcbs>(input); }};
}

}  // namespace beliefscope
