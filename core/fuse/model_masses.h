#pragma once

#include "core/fuse/panel.h"

namespace beliefscope {

/// Returns, for each sample, the fine classes that all its labels allow. The set is empty if it has no label.
std::vector<ClassSet> truthsIn(const Panel& panel, const Frame& frame, std::vector<std::string>& warnings);

/// One model's masses for each of a panel's samples. The columns are its own classes and then Ω.
struct ModelMasses {
    enum class Basis {
        OwnLayer,    ///< its DS layer
        Opinions,    ///< its outputs are evidence
        Prototypes,  ///< fitted to its features on the reference set
        Softmax,     ///< discounted
    };
    Basis basis = Basis::Softmax;
    Matrix<double> masses;
    /// The DS layer, if the basis is OwnLayer or Prototypes.
    std::shared_ptr<const PrototypeLayer> layer;
};

ModelMasses modelMassesOf(const Panel& panel, std::size_t member, const Frame& frame,
                          const std::vector<ClassSet>& truths, const ParameterValues& parameters, const Job& job = {});

/// Returns N×(K + 1) masses from the softmax, with the share `discount` moved to Ω.
Matrix<double> softmaxMasses(const Matrix<float>& logits, double discount);

}  // namespace beliefscope
