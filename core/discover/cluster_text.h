#pragma once

#include "core/discover/findings.h"

namespace beliefscope {

std::string clusterSummaryJson(const ClusterFindings& findings);
/// For a terminal.
std::string clusterSummaryTable(const ClusterFindings& findings);

/// A row for each sample: its masses, and the hard, rough, fuzzy and possibilistic partitions that follow from them.
std::string partitionCsv(const Collection& collection, const CredalPartition& partition);

}  // namespace beliefscope
