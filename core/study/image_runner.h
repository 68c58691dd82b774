#pragma once

#include "core/network/network.h"
#include "core/study/plan.h"

namespace beliefscope {

/// A network together with the preprocessing that its images get.
class ImageRunner {
public:
    /// Opens the plan's model. What it has to assume, it adds to the plan's warnings.
    ImageRunner(StudyPlan& plan, const std::string& device);

    const Network& network() const { return network_; }
    const Preprocessing& preprocessing() const { return preprocessing_; }

    /// One batch of images, some of which may have been unreadable.
    struct Batch {
        Rows indices;  ///< into the images, one for each row of `outputs`
        Outputs outputs;
        std::vector<std::pair<std::size_t, std::string>> failures;
    };

    /// Hands over the batches in order. Other threads decode the next ones while the network runs.
    void run(const std::vector<ImageSource>& images, const std::function<void(const Batch&)>& take,
             const Job& job) const;

private:
    Preprocessing preprocessing_;
    Network network_;
};

}  // namespace beliefscope
