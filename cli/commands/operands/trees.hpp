#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "commands/operands/selection.hpp"
#include "revision/checkout_cache.hpp"
#include "revision/git.hpp"

namespace bench {

// The checkouts of one command. All get the same treatment, in folders of the cache, and each is
// built once for as long as a request holds it. Everything throws Error.
class Trees {
 public:
  explicit Trees(const CommandOptions& options);

  // `name` stands for the commit in reports.
  Request at_commit(const Operand& operand, const std::string& commit, const std::string& name);
  Request in_snapshot(const Operand& operand);

  // As it is in any tree: from the current folder.
  Operand operand_within(const Operand& operand) const;

  const Repository repository = Repository::around_here();

 private:
  struct Tree {
    std::string key;
    std::string place;   // for messages
    std::string suffix;  // of its operands' labels
    Origin origin;
    std::function<void(const std::filesystem::path&)> create;
  };

  std::shared_ptr<const CachedFolder> build(const Tree& tree);
  Request request(const Operand& typed, const Tree& tree);

  const CommandOptions& options_;
  const std::filesystem::path here_;
  std::string key_;
  std::map<std::string, std::weak_ptr<const CachedFolder>> built_;
};

}  // namespace bench
