-- A made-up late game, of as many systems as the table `size` says. A system has 60 bodies, 30 survey
-- locations and 4 fleets of 1 to 20 ships, and 7 systems in 10 have a colony. The tests give its rows their GameID.
CREATE TEMP TABLE n AS
    WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < (SELECT systems * 60 FROM size)) SELECT i FROM n;
CREATE TEMP TABLE s AS SELECT i FROM n, size WHERE i <= systems;
CREATE TEMP TABLE f AS SELECT i, (i - 1) / 4 + 1 AS system FROM n, size WHERE i <= systems * 4;
CREATE TEMP TABLE few AS SELECT i AS k FROM n WHERE i <= 30;

INSERT INTO FCT_Game (GameName, GameTime, DefaultRaceID, OrbitalMotion, OrbitalMotionAst) VALUES ('Late', 9e9, 2, 1, 1);
INSERT INTO FCT_Race (RaceID, RaceTitle, NPR, MaintenanceCapacity) VALUES (1, 'Hive', 1, 1000), (2, 'Terrans', 0, 1000);
INSERT INTO FCT_Species (SpeciesID, SpeciesName, Gravity, GravDev) VALUES (5, 'Human', 1, 0.9);
INSERT INTO FCT_ShippingLines (ShippingLineID, EmpireID, LineName) VALUES (3, 2, 'Blue Star');
INSERT INTO FCT_System (SystemID, JumpPointSurveyPoints) SELECT i, 400 FROM s;
INSERT INTO FCT_RaceSysSurvey (RaceID, SystemID, Name) SELECT k, i, 'System ' || i FROM s, few WHERE k <= 2;
INSERT INTO FCT_Star (StarID, Xcor, Ycor) SELECT i, 0, 0 FROM s;
INSERT INTO FCT_SystemBody (SystemBodyID, SystemID, StarID, BodyClass, ParentBodyID, Radius, Gravity, Year, Xcor, Ycor)
    SELECT i, (i - 1) / 60 + 1, (i - 1) / 60 + 1, (i - 1) % 3 + 1, i - 1, 100 + i % 6000, 0.05, 900 + i % 9000, (i % 60 + 1) * 5e7, i % 7 * 1e7 FROM n;
INSERT INTO FCT_SystemBodyName (RaceID, SystemBodyID, Name) SELECT 2, i, 'Body ' || i FROM n;
INSERT INTO FCT_SystemBodySurveys (RaceID, SystemBodyID) SELECT 2, i FROM n WHERE i % 5;
INSERT INTO FCT_MineralDeposit (MaterialID, SystemBodyID, Amount, Accessibility) SELECT i % 11 + 1, i, 1e5, 0.5 FROM n;
INSERT INTO FCT_SurveyLocation (SurveyLocationID, SystemID, LocationNumber, Xcor, Ycor) SELECT i * 30 + k, i, k, k * 1e8, 2e9 FROM s, few;
INSERT INTO FCT_RaceSurveyLocation (RaceID, SystemID, LocationNumber) SELECT 2, i, k FROM s, few WHERE k > 5;
INSERT INTO FCT_JumpPoint (WarpPointID, SystemID, WPLink, Xcor, Ycor, JumpGateStrength)
    SELECT 2 * i, i, 2 * i + 1, 1e9, 0, 1000 FROM s WHERE i > 1 UNION ALL SELECT 2 * i + 1, i / 2, 2 * i, -1e9, i % 2 * 1e9, 1000 FROM s WHERE i > 1;
INSERT INTO FCT_RaceJumpPointSurvey (RaceID, WarpPointID, Explored) SELECT 2, WarpPointID, 1 FROM FCT_JumpPoint;
INSERT INTO FCT_LagrangePoint (LagrangePointID, SystemID, PlanetID, Xcor, Ycor) SELECT i, i, i * 60 - 2, 0, 8e8 FROM s;
INSERT INTO FCT_Wrecks (WreckID, SystemID, Size, Xcor, Ycor) SELECT i, i, 100, 0, 0 FROM s;
INSERT INTO FCT_Contacts (UniqueID, SystemID, DetectRaceID, ContactRaceID, Xcor, Ycor) SELECT i, i, 2, 1, 0, 0 FROM s;
INSERT INTO FCT_Waypoint (WaypointID, RaceID, SystemID, WaypointType, Xcor, Ycor, FleetID) SELECT i, 2, system, 10, 1e8, 0, i FROM f;

INSERT INTO FCT_Population (PopulationID, RaceID, SpeciesID, SystemBodyID, FuelStockpile, Population)
    SELECT i, 2, 5, i * 60 - 59, 1e7, 25 FROM s WHERE i % 10 < 7;
INSERT INTO FCT_PopulationInstallations (PopID, PlanetaryInstallationID, Amount) SELECT PopulationID, k, 2 FROM FCT_Population, few WHERE k <= 4;
INSERT INTO FCT_MissileType (MissileID, Size) SELECT i, 4 FROM s;
INSERT INTO FCT_ShipClass (ShipClassID, RaceID, ClassName, MaxSpeed, Size, FuelCapacity, EnginePower, FuelEfficiency, GeoSurvey)
    SELECT i, 2, 'Class ' || i, 3000, 100, 500000, 300, 0.2, 1 FROM s;
INSERT INTO FCT_Fleet (FleetID, FleetName, RaceID, SystemID, OrbitBodyID, Xcor, Ycor, Speed, ShippingLine)
    SELECT i, 'Fleet ' || i, 2, system, system * 60, 5e7, system * 60 % 7 * 1e7, 3000, iif(i % 4, 0, 3) FROM f;
INSERT INTO FCT_Ship (ShipID, ShipName, FleetID, ShipClassID, Fuel) SELECT i * 20 + k, 'Ship ' || i || '-' || k, i, system, 400000 FROM f, few WHERE k <= i % 20 + 1;
INSERT INTO FCT_ShipCargo (ShipID, CargoTypeID, CargoID, Amount) SELECT i * 20 + 1, 2, 2, 1 FROM f;
INSERT INTO FCT_ShipWeapon (ShipID, MissileID, Amount) SELECT ShipID, ShipClassID, 10 FROM FCT_Ship;
INSERT INTO FCT_FleetStandingOrder (FleetID, StandingOrderID, Priority) SELECT i, 3 + k, k FROM f, few WHERE k <= 2;
INSERT INTO FCT_FleetConditionalOrder (FleetID, ConditionalOrderID, ConditionID, Priority, CreateFWP) SELECT i, 33, 10, 1, 1 FROM f;
INSERT INTO FCT_MoveOrders (MoveOrderID, RaceID, FleetID, MoveOrder, MoveActionID, StartSystemID, DestinationType, DestinationID)
    SELECT i * 5 + k, 2, i, k, iif(k = 4 AND i % 10 = 0, 74, 72), system, 2, system * 60 - k * 5 FROM f, few WHERE k <= 5;
