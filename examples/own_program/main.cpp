// Calibrated beliefs for your own classifier. Random logits stand in for its outputs here.

#include <beliefscope/calibrated_belief.h>

#include <array>
#include <iostream>
#include <random>

int main() try {
    const std::array names{"cat", "dog", "ship"};

    // Once: the outputs for some ordinary, labelled samples that the model was not trained on.
    std::mt19937 random(0);
    std::normal_distribution<float> noise(0, 1.5F);
    std::vector<float> logits;
    std::vector<int> labels;
    for (int sample = 0; sample < 900; ++sample) {
        labels.push_back(sample % 3);
        for (int k = 0; k < 3; ++k) logits.push_back(noise(random) + (k == sample % 3 ? 7.0F : 0.0F));
    }
    const beliefscope::CalibratedBelief beliefs({.classCount = 3, .logits = logits, .labels = labels});

    // Then, for each new sample:
    for (const std::array<float, 3>& sample : {std::array<float, 3>{8, 0, 1}, {6, 6, -6}, {1, 1, 1}}) {
        const beliefscope::NestedBelief belief = beliefs.judge(sample);
        std::cout << (belief.decision.empty() ? "unknown" : "one of");
        for (const int k : belief.decision) std::cout << ' ' << names.at(k);
        std::cout << ", with mass " << belief.masses[belief.decision.size()] << '\n';
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
