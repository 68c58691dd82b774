#pragma once

#include <Eigen/Core>

#include "core/base/matrix.h"

namespace beliefscope {

template <class T>
using RowMajor = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

template <class T>
Eigen::Map<const RowMajor<T>> asEigen(const Matrix<T>& matrix) {
    return {matrix.data(), static_cast<Eigen::Index>(matrix.rows()), static_cast<Eigen::Index>(matrix.columns())};
}

template <class T>
Eigen::Map<RowMajor<T>> asEigen(Matrix<T>& matrix) {
    return {matrix.data(), static_cast<Eigen::Index>(matrix.rows()), static_cast<Eigen::Index>(matrix.columns())};
}

template <class T>
Eigen::Map<const Eigen::RowVectorX<T>> asEigen(const std::vector<T>& values) {
    return {values.data(), std::ssize(values)};
}

template <class T>
Eigen::Map<Eigen::RowVectorX<T>> asEigen(std::vector<T>& values) {
    return {values.data(), std::ssize(values)};
}

}  // namespace beliefscope
