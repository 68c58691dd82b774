// Judges one image under a saved fit. Its logits and then its features are read from standard input.

#include <beliefscope/loaded_fit.h>

#include <iostream>

int main(int argc, char** argv) try {
    const beliefscope::LoadedFit fit(argc > 1 ? argv[1] : "fit.npz");
    std::vector<float> logits(fit.classes().size());
    std::vector<float> features(fit.featureCount());
    for (float& logit : logits) std::cin >> logit;
    for (float& feature : features) std::cin >> feature;

    const beliefscope::Ruling ruling = fit.judge(logits, features);
    const bool isSettled = !ruling.belief.decision.empty() && !ruling.isRejected && ruling.passes.value_or(true);
    std::cout << (isSettled ? "accept" : "ask a person") << ':';
    for (const int k : ruling.belief.decision) std::cout << ' ' << fit.classes().at(k);
    std::cout << '\n';
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
