#pragma once

#include <optional>

#include "core/run/model_import.h"

namespace beliefscope {

/// A published model that is offered for starting from images alone.
struct Backbone {
    std::string source;
    std::string title;
    std::string description;
    /// The side of the square images that it gets, unless the user chooses another.
    int side = 224;
    /// Its cost on images of 224×224 pixels.
    ModelCost cost;

    ModelCost costAt(int otherSide) const;
};

const std::vector<Backbone>& backboneCatalogue();

/// Returns where the import of a source at this image size is kept.
fs::path backboneFile(const std::string& source, int side);

/// Imports a backbone that takes squashed images of this side, unless that was done before. Throws InputError.
fs::path fetchBackbone(const std::string& source, int side, const Job& job = {});

/// Estimates how many images a second this CPU would run. The first call times a matrix product, for a twentieth of a
/// second.
double imagesPerSecond(const ModelCost& cost);

}  // namespace beliefscope
