#pragma once

#include "core/base/rows.h"
#include "core/base/shared_rows.h"
#include "core/io/images/image_source.h"
#include "core/io/tables/table_content.h"

namespace beliefscope {

enum class Role {
    Reference,    ///< the samples that methods are fitted on
    Data,         ///< the samples that are examined
    OutOfDomain,  ///< samples of none of the model's classes
    Added,        ///< images that were dropped in for a verdict; they count in no metric
};

/// A named group of a study's rows. As it is read, a set holds all the rows from `begin` to `end`.
struct SampleSet {
    std::string name;
    Role role = Role::Data;
    std::size_t begin = 0;
    std::size_t end = 0;
    /// The file or folder that it was read from. It is empty once the images have been altered.
    fs::path path;
    /// The sorted rows that the user chose as the reference, if any. The reference set holds just these, and every
    /// other set leaves them out.
    std::shared_ptr<const Rows> chosen;

    bool contains(std::size_t row) const;
    std::size_t size() const;
    Rows rows() const;
};

/// What tables and label files say of the samples, besides their labels.
struct Columns {
    /// N×2 if the samples are points rather than images.
    Matrix<float> points;
    /// A table's attributes. If a model runs on the table, only the values are kept, coded as the model takes them.
    Attributes attributes;
    std::vector<Category> categories;
};

/// A study's samples, one row each. Rows are only ever appended, so a row number stays valid while the study grows.
struct Samples {
    SharedList<std::string> ids;
    SharedList<ImageSource> images;
    /// The sets as they were read: any reference set, the data, the out-of-domain sets, and any added images.
    std::vector<SampleSet> sets;
    std::shared_ptr<const Columns> columns = std::make_shared<const Columns>();

    std::size_t size() const { return ids.size(); }
    /// Returns the set that a row was read with.
    const SampleSet& originOf(std::size_t row) const;
    /// Returns a name such as "data:cat/1.png". It stays the same when files are added, removed, or moved all together.
    std::string keyOf(std::size_t row) const;
};

}  // namespace beliefscope
