#pragma once

#include <string>
#include <string_view>
#include <vector>

/// Matching the words of headers and names against lists, whose words stand between spaces.
namespace sway::lexicon {

constexpr std::string_view nodeWords =
    "node nodes joint point vertex knoten punkt noeud nœud nodo nudo no nod knoop knooppunt wezel węzeł узел "
    "节点 節点 n p pt v";
constexpr std::string_view barWords =
    "bar member element elem edge line rod stab barre barra asta stang staaf pret pręt стержень элемент 杆件 "
    "单元 部材";
constexpr std::string_view idWords =
    "id no nr num number nummer numero index idx label name tag n° № номер 编号 番号";
constexpr std::string_view fixWords =
    "fix fixed pinned fixity support supports supported restraint restrained constraint constrained bc lager "
    "auflager fest fixiert appui apoyo fijo vincolo apoio restricao stod опора 约束 支座 拘束";
constexpr std::string_view forceWords =
    "f p force load kraft last charge fuerza carga forza carico forca сила 荷载 荷重";

/// Lower case, Cyrillic too, with accents, spaces and punctuation gone.
std::string simplified(std::string_view text);

/// The simplified words of a name such as "nodalLoads_2.csv".
std::vector<std::string> wordsOf(std::string_view name);

bool isAmong(std::string_view word, std::string_view list);

/// Whether `key` is a word of each list, in either order.
bool joins(std::string_view key, std::string_view first, std::string_view second);

}  // namespace sway::lexicon
