<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="forge-front" tilewidth="16" tileheight="16" tilecount="24" columns="4">
 <image source="forge-front.png" width="64" height="96"/>
</tileset>
