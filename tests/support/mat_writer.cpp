#include "tests/support/mat_writer.h"

#include <matio.h>

#include <algorithm>
#include <array>
#include <bit>
#include <fstream>

namespace sway::test {
namespace {

/// By hand, since matio writes only the machine's own byte order.
void writeLevel4(const std::string& path, bool bigEndian, const std::vector<NamedMatrix>& variables) {
    std::ofstream file(path, std::ios::binary);
    const auto put = [&](auto value) {
        auto bytes = std::bit_cast<std::array<char, sizeof value>>(value);
        if (bigEndian != (std::endian::native == std::endian::big)) {
            std::ranges::reverse(bytes);
        }
        file.write(bytes.data(), bytes.size());
    };
    for (const NamedMatrix& variable : variables) {
        for (const Index field : {Index{bigEndian ? 1000 : 0}, variable.values.rows(), variable.values.cols(),
                                  Index{0}, std::ssize(variable.name) + 1}) {
            put(static_cast<std::int32_t>(field));
        }
        file << variable.name << '\0';
        for (const double value : variable.values.reshaped()) {
            put(value);
        }
    }
}

matvar_t* create(NamedMatrix variable) {
    std::array dims{static_cast<std::size_t>(variable.values.rows()),
                    static_cast<std::size_t>(variable.values.cols())};
    const char* name = variable.name.c_str();
    if (variable.storage == NamedMatrix::Storage::Uint16) {
        Eigen::Matrix<std::uint16_t, Eigen::Dynamic, Eigen::Dynamic> packed =
            variable.values.cast<std::uint16_t>();
        return Mat_VarCreate(name, MAT_C_UINT16, MAT_T_UINT16, 2, dims.data(), packed.data(), 0);
    }
    if (variable.storage == NamedMatrix::Storage::Sparse) {
        SparseMatrix matrix = variable.values.sparseView();
        const auto count = static_cast<mat_uint32_t>(matrix.nonZeros());
        mat_sparse_t sparse{.nzmax = count,
                            .ir = reinterpret_cast<mat_uint32_t*>(matrix.innerIndexPtr()),
                            .nir = count,
                            .jc = reinterpret_cast<mat_uint32_t*>(matrix.outerIndexPtr()),
                            .njc = static_cast<mat_uint32_t>(matrix.cols() + 1),
                            .ndata = count,
                            .data = matrix.valuePtr()};
        return Mat_VarCreate(name, MAT_C_SPARSE, MAT_T_DOUBLE, 2, dims.data(), &sparse, 0);
    }
    return Mat_VarCreate(name, MAT_C_DOUBLE, MAT_T_DOUBLE, 2, dims.data(), variable.values.data(), 0);
}

}  // namespace

std::string writeMat(const std::string& path, MatLevel level, const std::vector<NamedMatrix>& variables) {
    if (level == MatLevel::Little4 || level == MatLevel::Big4) {
        writeLevel4(path, level == MatLevel::Big4, variables);
        return path;
    }
    mat_t* file = Mat_CreateVer(path.c_str(), nullptr, level == MatLevel::Hdf73 ? MAT_FT_MAT73 : MAT_FT_MAT5);
    for (const NamedMatrix& variable : variables) {
        matvar_t* created = create(variable);
        Mat_VarWrite(file, created,
                     level == MatLevel::Compressed5 ? MAT_COMPRESSION_ZLIB : MAT_COMPRESSION_NONE);
        Mat_VarFree(created);
    }
    Mat_Close(file);
    return path;
}

}  // namespace sway::test
