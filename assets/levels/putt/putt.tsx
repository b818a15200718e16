<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="putt" tilewidth="40" tileheight="40" tilecount="96" columns="16">
 <image source="../../sprites/putt-tiles.png" width="640" height="240"/>
 <tile id="16" type="tee"/>
 <tile id="17" type="ghost"/>
 <tile id="18" type="bumper"/>
 <tile id="20" type="grave"/>
 <tile id="21" type="lamp"/>
 <tile id="22" type="lamp"/>
 <tile id="60" type="lamp"/>
</tileset>
