#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <iostream>

#include "commands/candidates.hpp"
#include "commands/commands.hpp"
#include "commands/outcome.hpp"
#include "error.hpp"
#include "text/words.hpp"

// Each script hands the line up to the cursor to `bench completion SHELL -- LINE`, which prints the
// candidates, or exits with 1 to leave the word to the shell's completion of file names.
namespace bench {
namespace {

constexpr int complete_file_names = 1;

constexpr std::string_view bash_script = R"script(# bash completion for bench
_bench() {
  local found
  COMPREPLY=()
  if ! found=$(bench completion bash -- "${COMP_LINE:0:COMP_POINT}" "$2" 2>/dev/null); then
    compopt -o default
  elif [[ $found ]]; then
    mapfile -t COMPREPLY <<<"$found"
  fi
}
complete -F _bench bench
)script";

constexpr std::string_view zsh_script = R"script(#compdef bench
_bench() {
  local found
  local -a described
  if found=$(bench completion zsh -- "${words[1,CURRENT-1]} $QIPREFIX$PREFIX" 2>/dev/null); then
    described=(${(f)found})
    compset -P '\~/' && described=(${described#\~/})  # or it would be quoted
    _describe -t words word described
  else
    compset -P '--[a-z]*='
    _files
  fi
}
if [[ $funcstack[1] == _bench ]]; then _bench "$@"; else compdef _bench bench; fi
)script";

constexpr std::string_view fish_script = R"script(# fish completion for bench
function __bench_ask
    set -g __bench_found (bench completion fish -- "$(commandline -cp)" 2>/dev/null)
end
complete -c bench -e
complete -c bench -n __bench_ask -f -a '$__bench_found'
)script";

struct Line {
  std::vector<std::string> words;  // after the program's name; the last is at the cursor
  std::string open_quote;
};

Line parse_line(const std::string& text) {
  for (const char* quote : {"", "'", "\""}) {
    try {
      // The extra letter makes a word of nothing, and ends an escape.
      auto words = split_words(text + "x" + quote, "the line", true);
      words.back().pop_back();
      const auto program = std::find_if(words.begin(), words.end() - 1, [](const auto& word) {
        return word.find('=') == std::string::npos;
      });
      if (program != words.end() - 1) return {{program + 1, words.end()}, quote};
    } catch (const Error&) {
      continue;  // that quote is not the open one
    }
  }
  return {{""}};
}

// Bash inserts a candidate as it stands, in place of `typed`, which is the end of the last word.
std::string for_bash(const Candidate& candidate, const Line& line, std::string_view typed) {
  const std::string& quote = line.open_quote;
  const std::string_view special = quote.empty()  ? " !\"#$&'()*;<>?[\\]^`{|}~"
                                   : quote == "'" ? "'"
                                                  : "!\"$\\`";
  const std::size_t backslashes = typed.size() - (typed.find_last_not_of('\\') + 1);
  if (quote.empty() && backslashes % 2 == 1) typed.remove_suffix(1);
  std::string text(typed);
  for (const char letter : candidate.word.substr(line.words.back().size())) {
    text += special.find(letter) == std::string_view::npos
                ? std::string(1, letter)
                : fmt::format("{0}\\{1}{0}", quote, letter);
  }
  // Bash closes the quote itself, unless the word already ends in one.
  return text.ends_with(quote) ? text + quote : text;
}

std::string for_zsh(const Candidate& candidate, const Line&, std::string_view) {
  std::string text;
  for (const char letter : candidate.word) {
    if (letter == ':' || letter == '\\') text += '\\';
    text += letter;
  }
  return candidate.help.empty() ? text : fmt::format("{}:{}", text, candidate.help);
}

std::string for_fish(const Candidate& candidate, const Line&, std::string_view) {
  return fmt::format("{}\t{}", candidate.word, candidate.help);
}

struct Shell {
  std::string_view name;
  std::string_view script;
  std::string (*write)(const Candidate& candidate, const Line& line, std::string_view typed);
};

constexpr std::array<Shell, 3> shells{{{"bash", bash_script, for_bash},
                                       {"zsh", zsh_script, for_zsh},
                                       {"fish", fish_script, for_fish}}};

}  // namespace

int completion(const CommandOptions& options) {
  const auto* const shell = std::ranges::find(shells, options.operands[0], &Shell::name);
  if (shell == shells.end() || options.operands.size() != 1) {
    throw Error(fmt::format("there is no completion for '{}'; choose bash, zsh or fish",
                            fmt::join(options.operands, " ")));
  }
  const auto& question = options.plugin_arguments;
  if (question.empty()) {
    std::cout << shell->script;
    return success;
  }
  const Line line = parse_line(question.front());
  const auto candidates = candidates_for(line.words);
  if (!candidates) return complete_file_names;
  for (const Candidate& one : *candidates) {
    std::cout << shell->write(one, line, question.back()) << '\n';
  }
  return success;
}

}  // namespace bench
