#include "geometry/predicates.hpp"

#include <array>
#include <cstddef>

namespace cairn::detail {

// A product of two floats is exact in a double. The six products are then summed into parts that do not overlap,
// as in Shewchuk, "Adaptive Precision Floating-Point Arithmetic and Fast Robust Geometric Predicates".
double precise_twice_area(Vec a, Vec b, Vec c) {
    const WideVec p = widen(a);
    const WideVec q = widen(b);
    const WideVec r = widen(c);
    std::array parts{p.x * q.y, -p.y * q.x, q.x * r.y, -q.y * r.x, r.x * p.y, -r.y * p.x};
    for (std::size_t added = 1; added < parts.size(); ++added) {
        double& total = parts[added];
        for (std::size_t lower = 0; lower < added; ++lower) {
            const double sum = total + parts[lower];
            const double taken = sum - total;
            parts[lower] = (total - (sum - taken)) + (parts[lower] - taken);
            total = sum;
        }
    }
    double area = 0;
    for (const double part : parts) area += part;
    return area;
}

} // namespace cairn::detail
