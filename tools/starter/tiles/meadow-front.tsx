<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="meadow-front" tilewidth="16" tileheight="16" tilecount="14" columns="7">
 <image source="meadow-front.png" width="112" height="32"/>
</tileset>
