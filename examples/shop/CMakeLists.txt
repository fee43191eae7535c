include(../BorrowFont.cmake)
borrow_font(assets/latin.ttf NAMES NotoSans-Regular.ttf KEEP 20-17f 370-4ff 2010-2026)
borrow_font(assets/arabic.ttf NAMES NotoSansArabic-Regular.ttf KEEP 600-6ff)
# All kana, for a name, and only the kanji of the table and of the language's own name.
borrow_font(assets/japanese.ttf NAMES VL-PGothic-Regular.ttf KEEP 3000-30ff 65e5 672c 8a9e
    KEEP_TEXT_OF assets/languages/japanese.csv)
if(missing_fonts)
    message(STATUS "Leaving out the example \"shop\", which needs ${missing_fonts}; `scripts/packages fonts` installs them")
    return()
endif()
foreach(file icons.png keeper.png frames.aseprite languages/japanese.csv languages/ar.po)
    configure_file(assets/${file} assets/${file} COPYONLY)
endforeach()
tickwell_add_game(shop shop.c ASSETS ${CMAKE_CURRENT_BINARY_DIR}/assets)
