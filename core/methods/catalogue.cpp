#include "core/methods/catalogue.h"

#include "core/base/named.h"

namespace beliefscope {

// Each is defined in the file of its name.
Method calibratedMethod();
Method pcmoMethod();
Method pcbsMethod();
Method maxSoftmaxMethod();
Method energyMethod();

const std::vector<Method>& methodCatalogue() {
    static const std::vector<Method> methods{calibratedMethod(), pcmoMethod(), pcbsMethod(), maxSoftmaxMethod(),
                                             energyMethod()};
    return methods;
}

const Method& findMethod(std::string_view name) {
    return findNamed(methodCatalogue(), name, "method");
}

}  // namespace beliefscope
