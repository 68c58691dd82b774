#include "core/inference/classifier.h"

namespace beliefscope {

std::string describeInputs(const InputShape& shape) {
    if (shape.size() == 3) return "images of " + std::to_string(shape[1]) + "×" + std::to_string(shape[2]) + " pixels";
    return "rows of " + std::to_string(shape.at(0)) + " numbers";
}

ClassifierOptions Classifier::optionsForExport() const {
    ClassifierOptions options = openedWith;
    options.inputShapes = {inputShape};
    options.device = kCpu;
    options.prefersHalf = false;
    return options;
}

}  // namespace beliefscope
