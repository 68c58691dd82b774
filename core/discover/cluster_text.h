#pragma once

#include "core/discover/findings.h"

namespace beliefscope {

std::string clusterSummaryJson(const ClusterFindings& findings);
/// Returns the summary as text for a terminal.
std::string clusterSummaryTable(const ClusterFindings& findings);

/// Returns a table with a row for each sample: its masses, and its hard, rough, fuzzy and possibilistic memberships.
std::string partitionCsv(const Collection& collection, const CredalPartition& partition);

}  // namespace beliefscope
