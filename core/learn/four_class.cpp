#include "core/learn/four_class.h"

#include <array>
#include <cmath>
#include <random>

namespace beliefscope {

LabelledPoints drawFourClass(std::uint64_t seed, int pointsPerClass, float spread) {
    constexpr std::array<std::array<float, 2>, 4> kCentres{{{0, 0}, {0, 4}, {4, 0}, {4, 4}}};
    constexpr float kFreedom = 5;
    std::mt19937_64 random(seed);
    std::normal_distribution<float> normal;
    std::chi_squared_distribution<float> chiSquared(kFreedom);

    LabelledPoints drawn;
    for (int label = 0; label < 4; ++label) {
        for (int i = 0; i < pointsPerClass; ++i) {
            // Using one scale for both coordinates makes this a bivariate t distribution.
            const float scale = spread * std::sqrt(kFreedom / chiSquared(random));
            std::array<float, 2> point = kCentres[label];
            for (float& coordinate : point) coordinate += scale * normal(random);
            drawn.points.appendRow(point);
            drawn.labels.push_back(label);
        }
    }
    return drawn;
}

}  // namespace beliefscope
