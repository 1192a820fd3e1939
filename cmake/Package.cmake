# What `cmake --install` and `make deb` put on a system.
include(GNUInstallDirs)

install(TARGETS chesshive)
install(FILES man/chesshive.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES man/chesshive.conf.5 DESTINATION ${CMAKE_INSTALL_MANDIR}/man5)
install(FILES man/chesshive-netmail.7 DESTINATION ${CMAKE_INSTALL_MANDIR}/man7)
install(FILES etc/completion.bash RENAME chesshive
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(DIRECTORY cron/ DESTINATION lib/systemd/system
        FILES_MATCHING PATTERN *.service PATTERN *.timer)
# Only the package, whose prefix is /usr, makes the user and the home that this file names.
install(CODE "if(CMAKE_INSTALL_PREFIX STREQUAL /usr)
    file(INSTALL \"${PROJECT_SOURCE_DIR}/cron/logrotate\" DESTINATION /etc/logrotate.d RENAME chesshive)
endif()")

set(manual ${CMAKE_INSTALL_DATADIR}/doc/chesshive)
install(FILES README.md CHANGELOG.md cmake/debian/copyright DESTINATION ${manual})
install(DIRECTORY docs cron etc templates DESTINATION ${manual} PATTERN crontab EXCLUDE)
# The prefix is known only at installation.
install(CODE "file(READ \"${PROJECT_SOURCE_DIR}/cron/crontab\" text)
    string(REPLACE /usr/bin \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_BINDIR}\" text \"\${text}\")
    file(WRITE \"${PROJECT_BINARY_DIR}/crontab\" \"\${text}\")")
install(FILES ${PROJECT_BINARY_DIR}/crontab DESTINATION ${manual}/cron)

set(CPACK_PACKAGE_NAME chesshive)
set(CPACK_PACKAGE_CONTACT "The ChessHive developers")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "community chess for FidoNet")
set(CPACK_PACKAGE_DESCRIPTION "Anyone on any BBS may play the next move in a few shared games.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "tzdata, passwd, libsqlite3-0 (>= 3.35)")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "binkd, cron | cron-daemon, logrotate, pgn-extract")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA conffiles postinst prerm postrm)
list(TRANSFORM CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA PREPEND ${PROJECT_SOURCE_DIR}/cmake/debian/)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
set(CPACK_SOURCE_GENERATOR "")
include(CPack)
