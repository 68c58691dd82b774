// PCBS, partial classification by bell-shaped functions (Xie 2022, section 6.2), exactly as published. A class's
// possibility is the mean of K bells, one for each logit, fitted to that class's reference samples.
//
// On deep networks a wrong class shares most of its bells with the right one, so Ω usually wins.

#include <fmt/format.h>

#include "core/base/parallel.h"
#include "core/base/statistics.h"
#include "core/base/text.h"
#include "core/inference/accelerator.h"
#include "core/learn/eigen.h"
#include "core/methods/method.h"

namespace beliefscope {
namespace {

Parameter quantileParameter() {
    return {.name = "q",
            .title = "Tail share q",
            .help =
                "Each bell is at half height at the q and 1 − q quantiles of its logit. A larger q makes narrower "
                "bells, and more samples unknown.",
            .initial = 0.05,
            .minimum = 0,
            .maximum = 0.49};
}

enum class Shape { Bell, Gaussian, Trapezoid, Triangle };

Parameter shapeParameter() {
    return {.name = "shape",
            .title = "Shape",
            .help =
                "The curve that is fitted to each logit. The bell is as published. The Gaussian is at half height at "
                "the two quantiles too. The trapezoid is 1 between them, the triangle at their middle, and both fall "
                "to 0 at the least and the greatest reference value.",
            .choices = {"bell", "gaussian", "trapezoid", "triangle"}};
}

/// The bell 1/(1 + |(o − c)/a|^(2b)), with a = (H − L)/2, b = (H − L)/(max − H) and c = (H + L)/2. L and H are the
/// lower and upper quantiles of a logit.
struct Bell {
    Bell(std::span<const double> sorted, double q)
        : least(sorted.front()),
          low(quantileOfSorted(sorted, q)),
          high(quantileOfSorted(sorted, 1 - q)),
          most(sorted.back()) {
        if (high > low && most > high) power = 2 * (high - low) / (most - high);
    }

    /// Returns the height of the other shapes (eq. 2.32 to 2.34), and of a bell that is a box or too flat to be packed.
    double plainHeight(Shape shape, double logit) const {
        const double middle = (low + high) / 2;
        if (shape == Shape::Trapezoid) return onSlopes(low, high, logit);
        if (shape == Shape::Triangle) return onSlopes(middle, middle, logit);
        if (shape == Shape::Gaussian && high > low) return std::exp2(-std::pow((logit - middle) / (high - middle), 2));
        if (power > 0) return 1 / (1 + std::pow(std::abs(logit - middle) / (high - middle), power));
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
    /// The exponent 2b. It is 0 in the limiting cases max = H and H = L, where the bell is a box from L to H.
    double power = 0;
};

/// One class's curves. The smooth bells are packed for speed, because they take nearly all of PCBS's time.
struct Curves {
    std::vector<PackedBell> smooth;
    /// The curves that are not smooth bells, each with the index of its logit.
    std::vector<std::pair<std::size_t, Bell>> plain;

    void add(std::size_t logit, const Bell& bell, Shape shape) {
        if (bell.power < kLeastPackedPower || shape != Shape::Bell) return plain.push_back({logit, bell});
        smooth.push_back(
            packBell(static_cast<int>(logit), (bell.low + bell.high) / 2, (bell.high - bell.low) / 2, bell.power));
    }
    bool empty() const { return smooth.empty() && plain.empty(); }
};

/// With fewer classes, copying to the GPU takes longer than computing the sums on the CPU.
constexpr std::size_t kLeastClassesForDevice = 256;

Curves fitCurves(const Matrix<float>& own, double q, Shape shape, const Accelerator* accelerator) {
    const auto sorted = accelerator != nullptr ? accelerator->withSortedColumns(own) : std::nullopt;
    const Matrix<float>& logits = sorted ? *sorted : own;
    Curves curves;
    std::vector<double> column(logits.rows());
    for (std::size_t j = 0; j < logits.columns(); ++j) {
        for (std::size_t i = 0; i < logits.rows(); ++i) column[i] = logits(i, j);
        if (!sorted) std::sort(column.begin(), column.end());
        curves.add(j, {column, q}, shape);
    }
    return curves;
}

BellTable tableOf(const std::vector<Curves>& byClass) {
    const Matrix<float> zeros(byClass.size(), byClass.size());
    BellTable table{zeros, zeros, zeros, zeros};
    for (std::size_t k = 0; k < byClass.size(); ++k) {
        for (const PackedBell& bell : byClass[k].smooth) {
            table.centre(k, bell.logit) = bell.centre;
            table.centreRest(k, bell.logit) = bell.centreRest;
            table.perHalfWidth(k, bell.logit) = bell.perHalfWidth;
            table.power(k, bell.logit) = bell.power;
        }
    }
    return table;
}

/// Transposes the logits, and pads each row to whole vector lanes for `addBellHeights`. The padding keeps a sample's
/// result independent of its position in the batch.
Matrix<float> byLogit(const Matrix<float>& logits) {
    Matrix<float> turned(logits.columns(), (logits.rows() + kBellLanes - 1) / kBellLanes * kBellLanes);
    asEigen(turned).leftCols(asEigen(logits).rows()) = asEigen(logits).transpose();
    return turned;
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
        const Accelerator* accelerator = bells_.size() >= kLeastClassesForDevice ? input.accelerator.get() : nullptr;
        parallelFor(bells_.size(), 1, input.job, "Fitting the bells", [&](std::size_t k, std::size_t /*end*/) {
            if (members[k].size() >= 2)
                bells_[k] = fitCurves(input.outputs.logits.select(members[k]), q, shape_, accelerator);
        });
        if (accelerator != nullptr && shape_ == Shape::Bell) onDevice_ = accelerator->hold(tableOf(bells_));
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
        const Matrix<float> sample = byLogit({1, logits.size(), {logits.begin(), logits.end()}});
        Matrix<float> table(bells_.size(), logits.size());
        for (std::size_t k = 0; k < bells_.size(); ++k) {
            for (const auto& [j, bell] : bells_[k].plain)
                table(k, j) = static_cast<float>(bell.plainHeight(shape_, logits[j]));
            for (const PackedBell& bell : bells_[k].smooth) {
                std::array<float, kBellLanes> heights{};
                addBellHeights({&bell, 1}, sample.data(), heights);
                table(k, bell.logit) = heights.front();
            }
        }
        return table;
    }

    std::vector<WorkedStep> working(const Outputs& sample, const std::vector<std::string>& classNames) const override {
        const Matrix<float> heights = memberships(sample.logits.row(0));
        const Matrix<double> possibilities = possibilitiesOf(sample.logits);
        WorkedStep step{"A class is as possible as its bells are high", "π = mean of the class's bells at the logits"};
        for (std::size_t k = 0; k < bells_.size(); ++k)
            step.lines.push_back(fmt::format("{}: ({:.2f})/{} = {:.2f}", isolated(classNames[k]),
                                             fmt::join(heights.row(k), " + "), bells_.size(), possibilities(0, k)));
        return {step};
    }

    double cost() const override { return 8 * std::pow(bells_.size(), 2); }

private:
    Matrix<float> smoothSums(const Matrix<float>& logits) const {
        // A single sample stays on the CPU. It may come from the GUI thread, which must not wait for the GPU.
        if (auto fromDevice = onDevice_ && logits.rows() > 1 ? onDevice_(logits) : std::nullopt)
            return std::move(*fromDevice);
        Matrix<float> all(logits.rows(), bells_.size());
        // So many samples' logits stay in the cache while every class reads them.
        constexpr std::size_t kSamplesAtOnce = 6 * kBellLanes;
        for (std::size_t first = 0; first < logits.rows(); first += kSamplesAtOnce) {
            const Rows rows = rowRange(first, std::min(logits.rows(), first + kSamplesAtOnce));
            const Matrix<float> turned = byLogit(logits.select(rows));
            std::vector<float> sums(turned.columns());
            for (std::size_t k = 0; k < bells_.size(); ++k) {
                std::ranges::fill(sums, 0);
                addBellHeights(bells_[k].smooth, turned.data(), sums);
                for (const std::size_t row : rows) all(row, k) = sums[row - first];
            }
        }
        return all;
    }

    Matrix<double> possibilitiesOf(const Matrix<float>& logits) const {
        Matrix<double> possibilities = smoothSums(logits).as<double>();
        for (std::size_t k = 0; k < bells_.size(); ++k) {
            for (std::size_t i = 0; i < logits.rows(); ++i) {
                double& sum = possibilities(i, k);
                for (const auto& [j, bell] : bells_[k].plain) sum += bell.plainHeight(shape_, logits(i, j));
                sum = std::min(1.0, sum / static_cast<double>(bells_.size()));
            }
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
    std::vector<Curves> bells_;  ///< indexed by class
    Accelerator::Held<Matrix<float>> onDevice_;
};

}  // namespace

Method pcbsMethod() {
    return {.name = "pcbs",
            .title = "PCBS (bell shapes)",
            .description =
                "Partial classification by bell-shaped functions: a class is possible as far as each logit lies where "
                "that class's reference samples have it. It draws closed regions around the classes of a small "
                "network. On deep networks it mostly says \"anything\".",
            .formula = "πᵢ = mean over the logits j of 1/(1 + |(oⱼ − cᵢⱼ)/aᵢⱼ|^(2bᵢⱼ))",
            .needs = {.reference = true, .labels = true},
            .parameters = {quantileParameter(), shapeParameter()},
            .fit = [](const FitInput& input) { return std::make_unique<Pcbs>(input); }};
}

}  // namespace beliefscope
