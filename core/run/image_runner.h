#pragma once

#include "core/inference/classifier.h"
#include "core/inference/passes.h"
#include "core/open/plan.h"
#include "core/run/network_view.h"

namespace beliefscope {

class OutputCache;

/// A network together with the preprocessing that its images get.
class ImageRunner {
public:
    /// Opens the plan's model. What it has to assume, it adds to the plan's warnings. Without a `fingerprint` of the
    /// model's content, nothing is cached.
    ImageRunner(StudyPlan& plan, const StudySpec& spec, const std::string& fingerprint);

    const Classifier& network() const { return *network_; }
    const Preprocessing& preprocessing() const { return preprocessing_; }

    /// What the network sees of an image, before it is normalised.
    Image viewOf(const ImageSource& image) const;
    /// Runs `count` views, which are made a batch at a time, and any passes of them through this network.
    Outputs runViews(std::size_t count, const std::function<Image(std::size_t)>& makeView, const Job& job,
                     const Passes& passes = {}) const;
    Outputs runView(const Image& view) const {
        return network_->run({1, view.pixels.size(), normalised(view, preprocessing_)});
    }

    /// One batch of images, some of which may have been unreadable.
    struct Batch {
        Rows indices;  ///< into the images, one for each row of `outputs`
        Outputs outputs;
        std::size_t fromCache = 0;
        std::vector<std::pair<std::size_t, std::string>> failures;
    };

    /// Hands over the batches in order, once they are in the cache. Other threads fetch or decode the next ones while
    /// the network runs. Returns a warning, where there is one. With `passes`, their summary takes the place of the
    /// logits. A set with no path is not cached.
    std::optional<std::string> run(const SetSource& set, const std::function<void(const Batch&)>& take, const Job& job,
                                   const Passes& passes = {}) const;
    std::size_t batchSize() const;

private:
    struct Prepared;
    Prepared prepare(const SetSource& set, const Rows& indices, const OutputCache* cache, const Job& job) const;
    Batch finish(Prepared prepared, OutputCache* cache, const Passes& passes, const Job& job) const;
    std::unique_ptr<OutputCache> openCache(const SetSource& set, const Passes& passes) const;

    Preprocessing preprocessing_;
    std::shared_ptr<const Classifier> network_;

    std::string cacheIdentity_;
};

/// The steps, and the file that they came from.
std::string describePreprocessing(const StudyPlan& plan, const ImageRunner& runner);

}  // namespace beliefscope
