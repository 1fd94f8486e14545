#include "import/catch2_xml.hpp"

#include <fmt/format.h>

#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <map>
#include <sstream>
#include <tuple>

#include "import/json.hpp"
#include "import/recorded_tests.hpp"
#include "import/text.hpp"

namespace bench::importing {
namespace {

using Element = boost::property_tree::ptree;

// The parser recurses, and its tree takes twenty times the text.
void refuse_oversized_xml(std::string_view text) {
  if (text.size() > std::size_t{32} << 20)
    throw Error("larger than the limit of 32 MiB for XML; split it");
  std::size_t depth = 0;
  for (std::size_t at = text.find('<'); at < text.size() - 1; at = text.find('<', at + 1)) {
    const std::string_view tag = text.substr(at, text.find_first_of("<>", at + 1) - at);
    if (tag.starts_with("</")) {
      depth -= std::min<std::size_t>(depth, 1);
    } else if (!tag.starts_with("<?") && !tag.starts_with("<!") && !tag.ends_with('/') &&
               ++depth > 4 * max_json_depth) {
      throw Error(
          fmt::format("its elements are nested over {} deep; check the file", 4 * max_json_depth));
    }
  }
}

std::string attribute(const Element& element, const std::string& path) {
  const std::size_t dot = path.find('.') + 1;
  return element.get(path.substr(0, dot) + "<xmlattr>." + path.substr(dot), "");
}

class Catch2Reader {
 public:
  void read_run(const Element& run) {
    repeats_.clear();
    read_within(run, "", false);
  }

  RecordedTests tests;

 private:
  void read_within(const Element& parent, const std::string& place, bool has_failed) {
    has_failed = has_failed || attribute(parent, "OverallResult.success") == "false";
    for (const auto& [tag, element] : parent) {
      if (tag == "Group") read_within(element, place, has_failed);
      if (tag == "TestCase" || tag == "Section")
        read_within(element, place + (place.empty() ? "" : "/") + attribute(element, "name"),
                    has_failed);
      if (tag == "BenchmarkResults") read_benchmark(element, place, has_failed);
    }
  }

  void read_benchmark(const Element& element, const std::string& place, bool has_failed) {
    const std::string name = attribute(element, "name");
    RecordedTest*& test = known_[{place, name, repeats_[{place, name}]++}];
    if (test == nullptr)
      test =
          &tests.add({{.name = name}, std::make_shared<const Settings>(Settings{{"case", place}})});
    const std::string text = attribute(element, "mean.value");
    std::string_view rest = text;
    const auto mean = take_number(rest);
    if (element.count("failed") != 0)
      return test->add_failure(attribute(element, "failed.message"));
    if (has_failed) return test->add_failure("its test case failed");
    if (!mean || !rest.empty() || !is_time(*mean)) return test->add_failure("it has no mean time");
    tests.count_samples(1);
    test->add_run({*mean});
  }

  // A generator repeats a name within one run.
  std::map<std::tuple<std::string, std::string, std::size_t>, RecordedTest*> known_;
  std::map<std::pair<std::string, std::string>, std::size_t> repeats_;
};

}  // namespace

Report read_catch2_xml(const std::string& text) {
  if (text.find("<Catch") == std::string::npos) throw UnknownKind();
  refuse_oversized_xml(text);
  Element document;
  try {
    std::istringstream stream{std::string(trim(text))};
    read_xml(stream, document, boost::property_tree::xml_parser::no_comments);
  } catch (const boost::property_tree::xml_parser_error& error) {
    throw error_on_line(
        error.line(),
        fmt::format("this is no whole XML ({}); record it again, with nothing else printed",
                    error.message()));
  }
  Catch2Reader reader;
  for (const auto& [tag, run] : document) reader.read_run(run);
  if (reader.tests.empty())
    throw Error("Catch2 ran no benchmark; select some, as with the argument '[!benchmark]'");
  return {.results = reader.tests.finish()};
}

}  // namespace bench::importing
