#pragma once

#include <protozero/pbf_reader.hpp>

// This header is private to core/io/models. It has the numbers of some fields in onnx.proto.
namespace beliefscope {

inline constexpr int kGraphOfModel = 7;
inline constexpr int kMetadataOfModel = 14;
inline constexpr int kNodeOfGraph = 1;
inline constexpr int kInitializerOfGraph = 5;
inline constexpr int kOutputOfGraph = 12;
inline constexpr int kOutputOfNode = 2;
inline constexpr int kExternalDataOfTensor = 13;

template <class Use>
void forEachField(protozero::pbf_reader message, int field, const Use& use) {
    while (message.next(field, protozero::pbf_wire_type::length_delimited)) use(message.get_view());
}

}  // namespace beliefscope
