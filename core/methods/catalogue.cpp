#include "core/methods/catalogue.h"

#include "core/base/named.h"

namespace beliefscope {

// Each of these is defined in the file named after it.
Method calibratedMethod();
Method pcmoMethod();
Method pcbsMethod();
Method maxSoftmaxMethod();
Method energyMethod();
Method softmaxMethod();
Method entropyMethod();
Method temperatureMethod();
Method genMethod();
Method mahalanobisMethod();
Method nearestNeighboursMethod();
Method fdbdMethod();
Method nciMethod();
Method vimMethod();
Method maxLogitPNormMethod();
Method odinMethod();
Method patchDistanceMethod();
Method eknnMethod();
Method softmaxEvidenceMethod();
// These are defined in prototypes.cpp.
Method ennMethod();
Method dsLayerMethod();
// These are defined in opinions.cpp.
Method edlMethod();
Method slueMethod();
// These are defined in repeated_passes.cpp.
Method dropoutMethod();
Method ensembleMethod();
Method augmentationMethod();

const std::vector<Method>& methodCatalogue() {
    static const std::vector<Method> methods{calibratedMethod(),
                                             pcmoMethod(),
                                             pcbsMethod(),
                                             maxSoftmaxMethod(),
                                             energyMethod(),
                                             softmaxMethod(),
                                             edlMethod(),
                                             slueMethod(),
                                             entropyMethod(),
                                             temperatureMethod(),
                                             genMethod(),
                                             mahalanobisMethod(),
                                             nearestNeighboursMethod(),
                                             fdbdMethod(),
                                             nciMethod(),
                                             odinMethod(),
                                             dropoutMethod(),
                                             ensembleMethod(),
                                             augmentationMethod(),
                                             eknnMethod(),
                                             ennMethod(),
                                             dsLayerMethod(),
                                             softmaxEvidenceMethod(),
                                             vimMethod(),
                                             maxLogitPNormMethod(),
                                             patchDistanceMethod()};
    return methods;
}

const Method& findMethod(std::string_view name) {
    return findNamed(methodCatalogue(), name, "method");
}

}  // namespace beliefscope
