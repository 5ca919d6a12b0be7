<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-inkcad">
    <comment>InkCAD document</comment>
    <sub-class-of type="application/json"/>
    <icon name="inkcad"/>
    <glob pattern="*.inkcad"/>
  </mime-type>
</mime-info>
