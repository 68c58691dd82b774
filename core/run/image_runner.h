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
    /// Loads the plan's model, and adds whatever it has to assume to the plan's warnings. If `fingerprint` is empty,
    /// nothing is cached.
    ImageRunner(StudyPlan& plan, const StudySpec& spec, const std::string& fingerprint);

    const Classifier& network() const { return *network_; }
    const Preprocessing& preprocessing() const { return preprocessing_; }
    /// Returns a runner for another network that takes the same inputs. It caches nothing.
    ImageRunner withNetwork(std::shared_ptr<const Classifier> network) const;

    /// Returns what the network sees of an image, before it is normalised.
    Image viewOf(const ImageSource& image) const;
    /// Returns the part of the loaded image that its view shows, as `areaOfView` does.
    Bounds seenArea(const ImageSource& image, Size loaded) const {
        return image.view ? Bounds{{0, 0}, {1, 1}} : areaOfView(loaded, preprocessing_);
    }
    /// Runs `count` views and any further passes of them. The views are made one batch at a time.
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

    /// Runs a set, and passes the batches to `take` in order once they are cached. Other threads decode the next
    /// batches meanwhile. With `passes`, their summary takes the place of the logits. A set with no path is not cached.
    /// Returns a warning, if there is one.
    std::optional<std::string> run(const SetSource& set, const std::function<void(const Batch&)>& take, const Job& job,
                                   const Passes& passes = {}) const;
    std::size_t batchSize() const;

private:
    struct Prepared;
    Prepared prepare(const SetSource& set, const Rows& indices, const OutputCache* cache, const Job& job) const;
    Prepared judge(Prepared prepared, const Passes& passes, const Job& job) const;
    static Batch finish(Prepared prepared, OutputCache* cache);
    std::unique_ptr<OutputCache> openCache(const SetSource& set, const Passes& passes) const;

    Preprocessing preprocessing_;
    std::shared_ptr<const Classifier> network_;

    std::string cacheIdentity_;
};

/// Describes the preprocessing steps, and names the file that they came from.
std::string describePreprocessing(const StudyPlan& plan, const ImageRunner& runner);

}  // namespace beliefscope
