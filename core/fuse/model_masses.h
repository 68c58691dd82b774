#pragma once

#include "core/base/parameters.h"
#include "core/fuse/panel.h"

namespace beliefscope {

/// For each of a panel's samples, the fine classes that its labels leave; empty where it has none.
std::vector<ClassSet> truthsIn(const Panel& panel, const Frame& frame, std::vector<std::string>& warnings);

/// What one model says of each of a panel's samples, as masses on its own classes and then Ω.
struct ModelMasses {
    enum class Basis {
        OwnLayer,    ///< its DS layer
        Opinions,    ///< its outputs are evidence
        Prototypes,  ///< fitted to its features on the reference set
        Softmax,     ///< discounted
    };
    Basis basis = Basis::Softmax;
    Matrix<double> masses;
    /// For the first and the third.
    std::shared_ptr<const PrototypeLayer> layer;
};

ModelMasses modelMassesOf(const Panel& panel, std::size_t member, const Frame& frame,
                          const std::vector<ClassSet>& truths, const ParameterValues& parameters, const Job& job = {});

/// N×(K + 1), with the share `discount` on Ω.
Matrix<double> softmaxMasses(const Matrix<float>& logits, double discount);

}  // namespace beliefscope
