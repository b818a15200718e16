<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="mansion" tilewidth="32" tileheight="32" tilecount="400" columns="16">
 <image source="../../sprites/mansion-tiles.png" width="512" height="800"/>
 <tile id="1" type="wall"/>
 <tile id="2" type="furniture"/>
 <tile id="3" type="pillar"/>
 <tile id="4" type="low"/>
</tileset>
