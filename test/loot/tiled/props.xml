<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="props" tilewidth="16" tileheight="16" tilecount="2" columns="2">
 <image source="props.png" width="32" height="16"/>
 <tile id="1" type="spawner"><properties><property name="kind" value="ore"/><property name="solid" type="bool" value="true"/><property name="tint" type="color" value="#ff102030"/></properties></tile>
</tileset>
