#include "platform/producer.hpp"

namespace bench {

Producer producer_of(const std::filesystem::path& /*file*/) { return {}; }

}  // namespace bench
