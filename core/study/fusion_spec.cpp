#include "core/study/fusion_spec.h"

namespace beliefscope {
namespace {

const Parameter kMasses{.name = "masses",
                        .title = "Masses",
                        .help =
                            "Automatic takes a model's own DS layer or evidence, else fits prototypes to its features "
                            "where a labelled reference set covers its classes, else discounts its softmax.",
                        .choices = {"automatic", "softmax"}};
const Parameter kDiscount{.name = "discount",
                          .title = "Softmax discount",
                          .help = "How far a softmax is distrusted: this share of its mass goes to “anything”.",
                          .initial = 0.05,
                          .maximum = 1,
                          .step = 0.05,
                          .decimals = 2};

}  // namespace

const std::vector<Parameter>& fusionParameters() {
    static const std::vector<Parameter> parameters{kMasses, kDiscount};
    return parameters;
}

bool forcesSoftmax(const ParameterValues& parameters) {
    return valueOf(kMasses, parameters) != 0;
}

double discountIn(const ParameterValues& parameters) {
    return valueOf(kDiscount, parameters);
}

PanelSpec panelOf(const StudySpec& study) {
    StudySpec member = study;
    member.moreModels = member.outOfDomain = member.added = {};
    member.referenceSamples.clear();
    member.fit.clear();
    PanelSpec panel{.members = {member}};
    for (const fs::path& model : study.moreModels) panel.members.emplace_back(member).model = model;
    return panel;
}

}  // namespace beliefscope
