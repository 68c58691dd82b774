#pragma once

#include "core/label/random_draw.h"
#include "core/learn/logistic.h"

// This header is private to core/label.
namespace beliefscope {

/// The samples that a head learns from.
///
/// On a backbone, the head is a class-balanced logistic regression on the centred features, scaled so that their length
/// is about 1. A model that has classes keeps their logits. Only those of the added classes are learned, against some
/// samples that are known or taken to be of the old ones. The user tends to name the strangest members of a new class,
/// so the head then adopts the other samples that it gives to that class, and is fitted again. That is self-training.
class HeadTraining {
public:
    /// `study` has the user's labels, but still the model's own outputs. `ofOwn` is as in UserClasses.
    HeadTraining(const Study& study, const std::vector<int>& ofOwn, const RowMarks& marks, const RandomDraw& draw);

    /// Returns whether there are labels enough: two classes for a backbone, and otherwise one sample of an added class.
    bool canLearn() const { return canLearn(labelled_.size()); }
    bool canLearn(std::size_t labels) const;
    std::size_t labelCount() const { return labelled_.size(); }
    /// Returns a head that only merges the model's own classes.
    const Head& untrained() const { return untrained_; }

    struct Fit {
        Head head;
        /// The sorted rows that it was trained on. Of the adopted samples, it has just enough to stand for their class.
        Rows training;
    };
    /// Learns from the first `labels` samples that were labelled.
    Fit fit(std::size_t labels, const Job& job) const;

private:
    int keptCount() const { return static_cast<int>(untrained_.kept.size()); }
    /// Returns the classes of a row's label, numbered as in the regression.
    std::vector<int> classesOf(std::size_t row) const;
    bool teachesAddedClass(std::size_t row) const;
    void findOtherSamples(const RandomDraw& draw);
    Head fitOn(const std::map<std::size_t, std::vector<int>>& labels, const Job& job) const;
    /// Returns the rows of `adoptable_` that the head gives to an added class, with that class.
    std::map<std::size_t, std::vector<int>> adoptedBy(const Head& head) const;
    /// Counts the rows of `adoptable_` whose probability of an added class is from 0.2 to 0.8.
    std::size_t countBorderline(const Head& head) const;
    Rows withoutLookalikes(Rows rows) const;

    const Study& study_;
    Head untrained_;
    int learnedCount_ = 0;
    /// In the order that they were labelled.
    Rows labelled_;
    /// Further samples of the model's own classes.
    Rows old_;
    /// The samples that may be adopted. Those that may be drawn at random are not among them.
    Rows adoptable_;
    std::vector<float> centre_;
    float scale_ = 1;
};

}  // namespace beliefscope
