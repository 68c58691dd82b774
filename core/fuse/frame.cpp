#include "core/fuse/frame.h"

#include <fmt/core.h>

#include <set>

#include "core/io/text_file.h"

namespace beliefscope {
namespace {

constexpr std::size_t kMostFineClasses = 5000;
constexpr std::size_t kMostDepth = 50;

class FrameBuilder {
public:
    FrameBuilder(const std::vector<ModelClasses>& models, const Refinements& refinements) : models_(models) {
        for (const Refinement& refinement : refinements) {
            requireFit(refinement, refinements);
            byClass_[keyOfName(refinement.className)].push_back(&refinement);
        }
    }

    Frame build() && {
        std::vector<Place> catchAlls;
        for (const ModelClasses& model : models_) {
            auto& images = frame_.images.emplace_back();
            for (const std::string& name : model.classes) {
                const Refinement* refinement = find(model.model, name, true);
                const bool isCatchAll =
                    refinement != nullptr ? std::ranges::any_of(refinement->fine, namesTheRest) : namesTheRest(name);
                if (isCatchAll) catchAlls.push_back({frame_.images.size() - 1, images.size()});
                images.push_back(isCatchAll ? ClassSet() : expand(model.model, name, true));
            }
        }
        // The frame needs no "something else" if a model without a catch-all already covers every class that the others
        // name.
        std::set<std::size_t> open;
        for (const Place& place : catchAlls) open.insert(place.model);
        if (open.size() == models_.size() ||
            std::ranges::any_of(open, [&](std::size_t m) { return uncovered(m).empty(); }))
            fineClass(std::string(kSomethingElse));
        std::vector<ClassSet> rests;
        for (std::size_t m = 0; m < models_.size(); ++m) {
            rests.emplace_back(uncovered(m));
            if (!open.contains(m) && !rests.back().empty()) warnOfGap(m, rests.back());
        }
        for (const Place& place : catchAlls) frame_.images[place.model][place.index] = rests[place.model];
        return std::move(frame_);
    }

private:
    struct Place {
        std::size_t model = 0;
        std::size_t index = 0;
    };

    static bool namesTheRest(const std::string& name) { return keyOfName(name) == kAnythingElse; }

    void requireFit(const Refinement& refinement, const Refinements& all) {
        if (known_.empty()) {
            for (const ModelClasses& model : models_) {
                for (const std::string& name : model.classes)
                    known_.insert({{"", keyOfName(name)}, {keyOfName(model.model), keyOfName(name)}});
            }
            for (const Refinement& other : all) {
                for (const std::string& name : other.fine) {
                    if (keyOfName(name) != keyOfName(other.className))
                        known_.insert({{"", keyOfName(name)}, {keyOfName(other.model), keyOfName(name)}});
                }
            }
        }
        Words names;
        for (const ModelClasses& model : models_) names.push_back(model.model);
        const auto isIt = [&](const std::string& name) { return keyOfName(name) == keyOfName(refinement.model); };
        if (!refinement.model.empty() && std::ranges::none_of(names, isIt))
            throw InputError(fmt::format("the frame names a model \"{}\", and the models are {}", refinement.model,
                                         listInWords(names, "and")));
        if (!known_.contains({keyOfName(refinement.model), keyOfName(refinement.className)}))
            throw InputError(fmt::format("the frame maps \"{}\", which is no class of {}", refinement.className,
                                         refinement.model.empty() ? "any model" : refinement.model));
        if (refinement.fine.empty())
            throw InputError(fmt::format("the class \"{}\" is mapped nowhere; give it a fine class, or \"{}\"",
                                         refinement.className, kAnythingElse));
    }

    /// Finds a class's refinement: the model's own, or else one for all models, or else another model's. Equal names
    /// mean the same class.
    const Refinement* find(const std::string& model, const std::string& name, bool isOwnClass) const {
        const auto found = byClass_.find(keyOfName(name));
        if (found == byClass_.end()) return nullptr;
        for (const std::string& owner : {keyOfName(model), std::string()}) {
            for (const Refinement* refinement : found->second) {
                if (keyOfName(refinement->model) == owner) return refinement;
            }
        }
        const Refinement* other = found->second.front();
        const bool isCatchAll = std::ranges::any_of(other->fine, namesTheRest) || (isOwnClass && namesTheRest(name));
        return isCatchAll ? nullptr : other;
    }

    int fineClass(const std::string& name) {
        const auto [entry, isNew] = indices_.try_emplace(keyOfName(name), frame_.classCount());
        if (isNew) frame_.classes.emplace_back(trimmed(name));
        if (frame_.classes.size() > kMostFineClasses)
            throw InputError(fmt::format("a frame may have up to {} fine classes", kMostFineClasses));
        frame_.sets.try_emplace(entry->first, ClassSet{entry->second});
        return entry->second;
    }

    ClassSet expand(const std::string& model, const std::string& name, bool isOwnClass) {
        const Refinement* refinement = find(model, name, isOwnClass);
        if (refinement == nullptr) return {fineClass(name)};
        if (const auto done = expanded_.find(refinement); done != expanded_.end()) return done->second;
        if (std::ranges::count(path_, refinement) > 0 || path_.size() > kMostDepth)
            throw InputError(
                fmt::format("the frame goes round in a circle: \"{}\" is made of a class that is made of it", name));
        path_.push_back(refinement);
        std::set<int> fine;
        for (const std::string& part : refinement->fine) {
            const ClassSet set =
                keyOfName(part) == keyOfName(name) ? ClassSet{fineClass(part)} : expand(model, part, false);
            fine.insert(set.classes().begin(), set.classes().end());
        }
        path_.pop_back();
        return expanded_[refinement] = frame_.sets[keyOfName(name)] = ClassSet(std::vector(fine.begin(), fine.end()));
    }

    std::vector<int> uncovered(std::size_t model) const {
        std::vector<bool> isCovered(frame_.classes.size());
        for (const ClassSet& image : frame_.images[model]) {
            for (const int k : image.classes()) isCovered[k] = true;
        }
        std::vector<int> rest;
        for (int k = 0; k < frame_.classCount(); ++k) {
            if (!isCovered[k]) rest.push_back(k);
        }
        return rest;
    }

    void warnOfGap(std::size_t model, const ClassSet& gap) {
        Words names;
        for (const int k : gap.classes()) names.push_back(frame_.classes[k]);
        frame_.warnings.push_back(
            fmt::format("{} has no class for {}, and no \"{}\", so whatever it says counts against {}. If one of its "
                        "classes covers {}, say so in the frame.",
                        models_[model].model, listInWords(names, "or", 4), kAnythingElse,
                        names.size() == 1 ? "it" : "them", names.size() == 1 ? "it" : "them"));
    }

    const std::vector<ModelClasses>& models_;
    /// The pairs of model and name that may be refined. An empty model stands for any.
    std::set<std::pair<std::string, std::string>> known_;
    std::map<std::string, std::vector<const Refinement*>> byClass_;
    std::map<const Refinement*, ClassSet> expanded_;
    std::vector<const Refinement*> path_;
    std::map<std::string, int> indices_;
    Frame frame_;
};

bool isAbout(const Refinement& refinement, const std::string& model, const std::string& className) {
    return keyOfName(refinement.className) == keyOfName(className) && keyOfName(refinement.model) == keyOfName(model);
}

}  // namespace

std::string keyOfName(std::string name) {
    std::ranges::replace(name, '_', ' ');
    return folded(trimmed(name));
}

std::optional<ClassSet> Frame::setNamed(const std::string& label) const {
    std::vector<std::string_view> parts = split(label, '/');
    parts.emplace_back(label);
    std::ranges::reverse(parts);
    for (const std::string_view part : parts) {
        if (const auto found = sets.find(keyOfName(std::string(part))); found != sets.end()) return found->second;
    }
    return std::nullopt;
}

Frame buildFrame(const std::vector<ModelClasses>& models, const Refinements& refinements) {
    return FrameBuilder(models, refinements).build();
}

Refinements withRefinement(Refinements refinements, const Refinement& changed) {
    std::erase_if(refinements, [&](const Refinement& old) { return isAbout(old, changed.model, changed.className); });
    if (changed.fine != refinementOf(refinements, changed.model, changed.className)) refinements.push_back(changed);
    return refinements;
}

std::vector<std::string> refinementOf(const Refinements& refinements, const std::string& model,
                                      const std::string& className) {
    for (const std::string& owner : {model, std::string()}) {
        for (const Refinement& refinement : refinements) {
            if (isAbout(refinement, owner, className)) return refinement.fine;
        }
    }
    return {className};
}

}  // namespace beliefscope
