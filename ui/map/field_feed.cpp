#include "ui/map/field_feed.h"

namespace beliefscope::ui {
namespace {

std::shared_ptr<const Field> fieldFor(const FieldFeed::Request& request, int side, const Job& job) {
    // A learned map is no exact picture in any case, and three of its finest cells are too few to matter.
    const bool isSketched = request.map->layout->choice.space == MapSpace::Learned && side >= 512;
    return std::make_shared<const Field>(
        (isSketched ? sketchField : computeField)(*request.map, {request.bounds, side}, request.withContours, job));
}

}  // namespace

FieldFeed::FieldFeed(Background& background, QObject* parent) : QObject(parent) {
    background.watch(coarse_);
    background.watch(fine_);
}

void FieldFeed::request(const Request& request) {
    fine_.cancel();
    coarse_.follow([this, request](const Job& job, const JobLane::Post&) {
        return [this, request, field = fieldFor(request, fieldSides(*request.map).front(), job)] {
            if (!coarse_.isBusy()) refine(request);
            emit arrived(request.map, field);
        };
    });
}

void FieldFeed::refine(const Request& request) {
    fine_.replace([this, request](const Job& job, const JobLane::Post& post) {
        const std::vector<int> sides = fieldSides(*request.map);
        for (const int side : std::span(sides).subspan(1)) {
            post([this, map = request.map, field = fieldFor(request, side, job)] { emit arrived(map, field); });
        }
        return [] {};
    });
}

void FieldFeed::cancel() {
    coarse_.cancel();
    fine_.cancel();
}

}  // namespace beliefscope::ui
