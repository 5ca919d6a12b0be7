<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.inkcad.InkCAD</id>
  <name>InkCAD</name>
  <summary>Turn hand-drawn sketches into exact, constrained geometry</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Draw a part with a stylus or a mouse, or photograph a sketch. InkCAD turns the ink into exact lines, arcs,
      circles and splines as you draw, and ties them together with constraints. Type a few sizes, and export DXF,
      SVG or PDF for a laser cutter, or send the sketch to Onshape.
    </p>
  </description>
  <launchable type="desktop-id">inkcad.desktop</launchable>
  <provides>
    <binary>inkcad</binary>
    <mediatype>application/x-inkcad</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2027-01-02"/>
  </releases>
</component>
