#include "core/io/model_files.h"

#include <algorithm>
#include <format>
#include <iterator>

#include "core/io/mat_model.h"
#include "core/io/text_file.h"
#include "core/model/examples/examples.h"
#include "core/model/text.h"

namespace sway {

bool isModelFile(const std::filesystem::path& path) {
    return lowercase(path.extension().string()) == ".mat";
}

std::shared_ptr<const Model> loadModel(const ModelSource& source) {
    if (source.example) {
        return std::make_shared<Model>(makeExample(*source.example, source.detail.value_or(1)));
    }
    std::vector<MatVariable> variables;
    for (const std::filesystem::path& path : source.files) {
        requireReadable(path);
        if (!isModelFile(path)) {
            throw InputError(std::format(
                "{}: models are read from MAT files (.mat), and a scene is opened alone.", path.string()));
        }
        std::vector<MatVariable> read = readMatFile(path);
        if (read.empty()) {
            throw InputError(std::format("{}: the file holds no variables.", path.string()));
        }
        std::ranges::move(read, std::back_inserter(variables));
    }
    return std::make_shared<Model>(modelFromMat(variables));
}

}  // namespace sway
