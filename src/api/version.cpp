#include <cairn/version.hpp>

namespace cairn {

Version version() {
    return {CAIRN_VERSION_MAJOR, CAIRN_VERSION_MINOR, CAIRN_VERSION_PATCH};
}

} // namespace cairn
