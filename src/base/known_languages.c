#include "base/known_languages.h"

#include "base/text.h"

static const tw_known_language languages[] = {
    {"af", "Afrikaans", "Afrikaans", TW_PLURALS_OF_ENGLISH},
    {"am", "Amharic", "አማርኛ", TW_PLURALS_OF_HINDI},
    {"ar", "Arabic", "العربية", TW_PLURALS_OF_ARABIC},
    {"az", "Azerbaijani", "Azərbaycan", TW_PLURALS_OF_ENGLISH},
    {"be", "Belarusian", "Беларуская", TW_PLURALS_OF_RUSSIAN},
    {"bg", "Bulgarian", "Български", TW_PLURALS_OF_ENGLISH},
    {"bn", "Bengali", "বাংলা", TW_PLURALS_OF_HINDI},
    {"bs", "Bosnian", "Bosanski", TW_PLURALS_OF_SERBIAN},
    {"ca", "Catalan", "Català", TW_PLURALS_OF_SPANISH},
    {"ckb", "Sorani", "کوردی", TW_PLURALS_OF_ENGLISH},
    {"cs", "Czech", "Čeština", TW_PLURALS_OF_CZECH},
    {"cy", "Welsh", "Cymraeg", TW_PLURALS_OF_WELSH},
    {"da", "Danish", "Dansk", TW_PLURALS_OF_ENGLISH},
    {"de", "German", "Deutsch", TW_PLURALS_OF_ENGLISH},
    {"el", "Greek", "Ελληνικά", TW_PLURALS_OF_ENGLISH},
    {"en", "English", "English", TW_PLURALS_OF_ENGLISH},
    {"eo", "Esperanto", "Esperanto", TW_PLURALS_OF_ENGLISH},
    {"es", "Spanish", "Español", TW_PLURALS_OF_SPANISH},
    {"es-419", "Latin American Spanish", "Español (Latinoamérica)", TW_PLURALS_OF_SPANISH},
    {"et", "Estonian", "Eesti", TW_PLURALS_OF_ENGLISH},
    {"eu", "Basque", "Euskara", TW_PLURALS_OF_ENGLISH},
    {"fa", "Persian", "فارسی", TW_PLURALS_OF_HINDI},
    {"fi", "Finnish", "Suomi", TW_PLURALS_OF_ENGLISH},
    {"fil", "Filipino", "Filipino", TW_PLURALS_OF_FILIPINO},
    {"fr", "French", "Français", TW_PLURALS_OF_FRENCH},
    {"ga", "Irish", "Gaeilge", TW_PLURALS_OF_IRISH},
    {"gl", "Galician", "Galego", TW_PLURALS_OF_ENGLISH},
    {"gu", "Gujarati", "ગુજરાતી", TW_PLURALS_OF_HINDI},
    {"he", "Hebrew", "עברית", TW_PLURALS_OF_HEBREW},
    {"hi", "Hindi", "हिन्दी", TW_PLURALS_OF_HINDI},
    {"hr", "Croatian", "Hrvatski", TW_PLURALS_OF_SERBIAN},
    {"hu", "Hungarian", "Magyar", TW_PLURALS_OF_ENGLISH},
    {"hy", "Armenian", "Հայերեն", TW_PLURALS_OF_HINDI},
    {"id", "Indonesian", "Indonesia", TW_PLURALS_OF_CHINESE},
    {"is", "Icelandic", "Íslenska", TW_PLURALS_OF_ICELANDIC},
    {"it", "Italian", "Italiano", TW_PLURALS_OF_SPANISH},
    {"ja", "Japanese", "日本語", TW_PLURALS_OF_CHINESE},
    {"ka", "Georgian", "ქართული", TW_PLURALS_OF_ENGLISH},
    {"kk", "Kazakh", "Қазақ тілі", TW_PLURALS_OF_ENGLISH},
    {"km", "Khmer", "ខ្មែរ", TW_PLURALS_OF_CHINESE},
    {"kn", "Kannada", "ಕನ್ನಡ", TW_PLURALS_OF_HINDI},
    {"ko", "Korean", "한국어", TW_PLURALS_OF_CHINESE},
    {"lo", "Lao", "ລາວ", TW_PLURALS_OF_CHINESE},
    {"lt", "Lithuanian", "Lietuvių", TW_PLURALS_OF_LITHUANIAN},
    {"lv", "Latvian", "Latviešu", TW_PLURALS_OF_LATVIAN},
    {"mk", "Macedonian", "Македонски", TW_PLURALS_OF_ICELANDIC},
    {"ml", "Malayalam", "മലയാളം", TW_PLURALS_OF_ENGLISH},
    {"mn", "Mongolian", "Монгол", TW_PLURALS_OF_ENGLISH},
    {"mr", "Marathi", "मराठी", TW_PLURALS_OF_ENGLISH},
    {"ms", "Malay", "Melayu", TW_PLURALS_OF_CHINESE},
    {"my", "Burmese", "မြန်မာ", TW_PLURALS_OF_CHINESE},
    {"nb", "Norwegian", "Norsk bokmål", TW_PLURALS_OF_ENGLISH},
    {"ne", "Nepali", "नेपाली", TW_PLURALS_OF_ENGLISH},
    {"nl", "Dutch", "Nederlands", TW_PLURALS_OF_ENGLISH},
    {"nn", "Nynorsk", "Norsk nynorsk", TW_PLURALS_OF_ENGLISH},
    {"pa", "Punjabi", "ਪੰਜਾਬੀ", TW_PLURALS_OF_HINDI},
    {"pl", "Polish", "Polski", TW_PLURALS_OF_POLISH},
    {"pt", "Portuguese", "Português", TW_PLURALS_OF_FRENCH},
    {"pt-BR", "Brazilian Portuguese", "Português (Brasil)", TW_PLURALS_OF_FRENCH},
    {"pt-PT", "European Portuguese", "Português (Portugal)", TW_PLURALS_OF_SPANISH},
    {"ro", "Romanian", "Română", TW_PLURALS_OF_ROMANIAN},
    {"ru", "Russian", "Русский", TW_PLURALS_OF_RUSSIAN},
    {"si", "Sinhala", "සිංහල", TW_PLURALS_OF_HINDI},
    {"sk", "Slovak", "Slovenčina", TW_PLURALS_OF_CZECH},
    {"sl", "Slovenian", "Slovenščina", TW_PLURALS_OF_SLOVENIAN},
    {"sq", "Albanian", "Shqip", TW_PLURALS_OF_ENGLISH},
    {"sr", "Serbian", "Српски", TW_PLURALS_OF_SERBIAN},
    {"sr-Latn", "Serbian Latin", "Srpski", TW_PLURALS_OF_SERBIAN},
    {"sv", "Swedish", "Svenska", TW_PLURALS_OF_ENGLISH},
    {"sw", "Swahili", "Kiswahili", TW_PLURALS_OF_ENGLISH},
    {"ta", "Tamil", "தமிழ்", TW_PLURALS_OF_ENGLISH},
    {"te", "Telugu", "తెలుగు", TW_PLURALS_OF_ENGLISH},
    {"th", "Thai", "ไทย", TW_PLURALS_OF_CHINESE},
    {"tr", "Turkish", "Türkçe", TW_PLURALS_OF_ENGLISH},
    {"uk", "Ukrainian", "Українська", TW_PLURALS_OF_RUSSIAN},
    {"ur", "Urdu", "اردو", TW_PLURALS_OF_ENGLISH},
    {"uz", "Uzbek", "Oʻzbek", TW_PLURALS_OF_ENGLISH},
    {"vi", "Vietnamese", "Tiếng Việt", TW_PLURALS_OF_CHINESE},
    {"yue", "Cantonese", "粵語", TW_PLURALS_OF_CHINESE},
    {"zh", "Chinese", "简体中文", TW_PLURALS_OF_CHINESE},
    {"zh-Hans", "Simplified Chinese", "简体中文", TW_PLURALS_OF_CHINESE},
    {"zh-Hant", "Traditional Chinese", "繁體中文", TW_PLURALS_OF_CHINESE},
};

const tw_known_language *tw_known_language_at(int index) {
    return index < TW_COUNT(languages) ? &languages[index] : NULL;
}

const tw_known_language *tw_known_language_for(const tw_language_tag *tag) {
    const tw_known_language *best = NULL;
    int best_fit = -1;
    for (int i = 0; i < TW_COUNT(languages); i++) {
        tw_language_tag known;
        if (tw_text_starts(languages[i].tag, tag->language) &&
            tw_language_tag_parse(tw_chars_of(languages[i].tag), &known) &&
            strcmp(known.language, tag->language) == 0 && tw_language_fit(tag, &known) > best_fit) {
            best_fit = tw_language_fit(tag, &known);
            best = &languages[i];
        }
    }
    return best;
}
