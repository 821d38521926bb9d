<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-ad-studio">
    <comment>AD Studio project</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="ad-studio"/>
    <glob pattern="*.adstudio"/>
  </mime-type>
</mime-info>
