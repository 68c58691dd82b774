#include "core/teach/shapes.h"

#include <cmath>
#include <numbers>

namespace beliefscope {
namespace {

constexpr double kPi = std::numbers::pi;

Point polar(double radius, double angle) {
    return {radius * std::cos(angle), radius * std::sin(angle)};
}

/// Scatters each class about `curve(label, along)`, where `along` runs from 0 to 1.
template <class Curve>
LabelledPoints drawAlong(const DataRecipe& recipe, std::uint64_t seed, double spread, Curve curve) {
    std::mt19937_64 random(seed);
    std::uniform_real_distribution<double> along;
    std::normal_distribution<double> normal;
    LabelledPoints drawn;
    for (int label = 0; label < recipe.classCount; ++label) {
        for (int i = 0; i < recipe.pointsPerClass; ++i) {
            Point point = curve(label, along(random));
            point.x += spread * recipe.noise * normal(random);
            point.y += spread * recipe.noise * normal(random);
            drawn.points.appendRow(asRow(point).row(0));
            drawn.labels.push_back(label);
        }
    }
    return drawn;
}

}  // namespace

LabelledPoints drawNoisyFourClass(const DataRecipe& recipe, std::uint64_t seed) {
    return drawFourClass(seed, recipe.pointsPerClass, static_cast<float>(recipe.noise));
}

LabelledPoints drawBlobs(const DataRecipe& recipe, std::uint64_t seed) {
    const double turn = 2 * kPi / recipe.classCount;
    const double gap = 2 * 3.5 * std::sin(std::min(turn, kPi / 2) / 2);
    return drawAlong(recipe, seed, gap / 5, [&](int label, double) { return polar(3.5, kPi * 0.75 - turn * label); });
}

LabelledPoints drawMoons(const DataRecipe& recipe, std::uint64_t seed) {
    // Moons of the same side would touch at a pitch of one radius.
    const double pitch = recipe.classCount == 2 ? 1 : 1.25;
    const double radius = 10 / (2 + pitch * (recipe.classCount - 1));
    return drawAlong(recipe, seed, 0.12 * radius, [&](int label, double along) {
        const Point onArc = polar(radius, kPi * along);
        return Point{onArc.x + radius * (1 + pitch * label) - 5, (label % 2 == 0 ? 1 : -1) * (onArc.y - radius / 4)};
    });
}

LabelledPoints drawCircles(const DataRecipe& recipe, std::uint64_t seed) {
    const double gap = 5 / (recipe.classCount - 0.5);
    return drawAlong(recipe, seed, gap / 6,
                     [&](int label, double along) { return polar(gap * (label + 0.5), 2 * kPi * along); });
}

LabelledPoints drawSpirals(const DataRecipe& recipe, std::uint64_t seed) {
    // More arms make fewer turns, which keeps a gap between them.
    const double turns = 2.4 / recipe.classCount;
    return drawAlong(recipe, seed, 0.2, [&](int label, double along) {
        const double out = std::sqrt(0.02 + 0.98 * along);
        return polar(5 * out, 2 * kPi * (turns * out + 1.0 * label / recipe.classCount));
    });
}

}  // namespace beliefscope
