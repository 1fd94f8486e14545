#include "commands/base.hpp"

#include "error.hpp"

namespace bench {

std::vector<Request> requests_against_base(const Options&) {
  throw Error("this build cannot check out a revision; compare two plugins");
}

}  // namespace bench
