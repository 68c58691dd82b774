#pragma once

#include "core/analysis/analysis.h"
#include "core/base/folders.h"

namespace beliefscope {

/// Writes what resources/export builds a line model from: line.json, line.npz and, for a TorchScript model, network.pt.
/// The network's outputs for the `trial` rows let the script find its logits and features. The `notes` go into
/// the metadata. Returns the file that the script is to take the network from.
fs::path writeLineParts(const Analysis& analysis, double rejectShare, const Rows& trial, const Words& notes,
                        const TemporaryFolder& folder);

}  // namespace beliefscope
